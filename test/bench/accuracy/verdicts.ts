import { group, least, mean, range, rollup } from 'd3-array';
import { estimateMixing } from '../../../server/statistics/mixing/estimate';
import { thinningInterval } from '../../../server/statistics/blocks/thinning';
import { seriesFrom } from '../../../server/statistics/library/input';
import { mark, percent, table } from '../print';
import { chainCases, panelCases } from './verdict-group-cases';
import { type VerdictCase, verdictCases } from './verdict-cases';

/** The verdict, or what is wrong with it. A period must be right to 3%. */
export function verdictOn({ path, period, cause, thinning, chains = false }: VerdictCase, seed: number) {
  const { diagnosis, curve, n } = estimateMixing(seriesFrom(path(seed), { chains }));
  if (diagnosis.verdict === 'periodic' && period && Math.abs(diagnosis.period / period - 1) > 0.03)
    return 'another period';
  if (cause && 'cause' in diagnosis && diagnosis.cause !== cause) return diagnosis.cause;
  if (
    thinning &&
    diagnosis.verdict === 'mixing' &&
    Math.abs(Math.log2(thinningInterval(curve, n) / thinning)) > 1
  )
    return 'another thinning';
  return diagnosis.verdict;
}

export const rowsOf = ({ path }: VerdictCase) => seriesFrom(path(0)).values.length;

export function benchVerdicts(seed: number, detailed: boolean) {
  const row = table('Verdicts', 'verdict', 'kinds of series', 'right', 'the hardest kind');
  const sets = [
    ...group(verdictCases, (each) => each.expected),
    ['panels', panelCases] as const,
    ['chains', chainCases] as const,
  ];
  for (const [label, cases] of sets) {
    const results = cases.map((each, index) => {
      const paths = rowsOf(each) > 20_000 ? 10 : label === 'independent' ? 100 : 25;
      const given = range(paths).map((path) => verdictOn(each, seed + 1000 * index + path));
      const right = mean(given, (verdict) => Number(verdict === each.expected))!;
      if (detailed)
        row(each.name, '', percent(right), [...rollup(given, (all) => all.length, String)].join('; '));
      return { name: each.name, right };
    });
    const right = mean(results, (result) => result.right)!;
    const hardest = least(results, (result) => result.right)!;
    row(
      label,
      cases.length,
      percent(right) + mark(right >= (label === 'independent' ? 0.95 : 0.9)),
      `${hardest.name}: ${percent(hardest.right)}`,
    );
  }
}
