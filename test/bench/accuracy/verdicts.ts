import { group, mean, range, rollup } from 'd3-array';
import { estimateMixing } from '../../../server/statistics/mixing/estimate';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { mark, percent, table } from '../print';
import { type VerdictCase, verdictCases } from './verdict-cases';

/** A period must be right to 3%. */
export function verdictOn({ path, period }: VerdictCase, seed: number) {
  const { diagnosis } = estimateMixing(unbrokenSeries(path(seed)));
  const wrongPeriod =
    diagnosis.verdict === 'periodic' && period && Math.abs(diagnosis.period / period - 1) > 0.03;
  return wrongPeriod ? 'another period' : diagnosis.verdict;
}

export function benchVerdicts(seed: number, detailed: boolean) {
  const row = table('Verdicts', 'verdict', 'kinds of series', 'right', 'the hardest kind');
  for (const [expected, cases] of group(verdictCases, (each) => each.expected)) {
    const results = cases.map((each, index) => {
      const paths = each.path(0).length > 20_000 ? 20 : expected === 'independent' ? 200 : 50;
      const given = range(paths).map((path) => verdictOn(each, seed + 1000 * index + path));
      const right = mean(given, (verdict) => Number(verdict === expected))!;
      if (detailed)
        row(each.name, '', percent(right), [...rollup(given, (all) => all.length, String)].join('; '));
      return { name: each.name, right };
    });
    const [right, [hardest]] = [
      mean(results, (result) => result.right)!,
      results.sort((a, b) => a.right - b.right),
    ];
    row(
      expected,
      cases.length,
      percent(right) + mark(right >= (expected === 'independent' ? 0.95 : 0.9)),
      `${hardest.name}: ${percent(hardest.right)}`,
    );
  }
}
