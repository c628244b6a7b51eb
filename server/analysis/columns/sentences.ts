import { greatest, least, max } from 'd3-array';
import { answerOf, type ColumnOverview, type ColumnsReport } from '../../contract/reports/columns';
import type { TimeStep } from '../../contract/reports/inspect';
import { formatCount, formatRows, listed, plural } from '../../contract/reports/wording';
import { hasSafeGap } from '../../statistics/assessment/common-gap';
import { RHAT_ADVISED } from '../../statistics/chains/rhat';

interface Rows extends Pick<ColumnsReport, 'series' | 'failed' | 'gap'> {
  /** The file has further columns, which were left out. */
  narrowed: boolean;
}

export interface Setting {
  step: TimeStep | null;
  horizon: number;
  /** How many; 0 where the rows are not a sampler's draws. */
  chains: number;
}

const NAMES_SHOWN = 4;
/** Below this ESS for each chain, R-hat and the ESS itself are unreliable (Vehtari et al. 2021). Their advice is for four. */
const ESS_ADVISED = { perChain: 100, most: 400 };

const names = (rows: { column: string }[]): string =>
  listed(
    rows.map(({ column }) => column),
    NAMES_SHOWN,
  );

/** "3 of the 49 columns", "all 49 columns", or the name of a lone one. */
function amongAll(count: number, { series, failed, narrowed }: Rows): string {
  const noun = narrowed ? 'chosen column' : 'column';
  const total = series.length + failed.length;
  if (total === 1) return names([...series, ...failed]);
  if (count < total) return `${formatCount(count)} of the ${plural(total, noun)}`;
  return total === 2 ? `both ${noun}s` : `all ${plural(total, noun)}`;
}

const unconverged = ({ series }: Rows): ColumnOverview[] =>
  series.filter(({ converged }) => converged === false);

/** The one to look at first. */
export function worstColumn(rows: Rows): ColumnOverview | undefined {
  const objecting = unconverged(rows);
  return objecting.length
    ? greatest(objecting, ({ rhat }) => rhat ?? 0)
    : least(rows.series, ({ ess }) => ess);
}

function convergenceSentence(rows: Rows): string {
  const high = rows.series.filter(({ rhat }) => rhat !== null && rhat > RHAT_ADVISED);
  const worst = greatest(high, ({ rhat }) => rhat);
  const reason = worst
    ? `R-hat is above ${RHAT_ADVISED} for ${amongAll(high.length, rows)}${high.length > 1 ? `, most for ${worst.column}` : ''} (${worst.rhat!.toFixed(3)})`
    : `the checks object to ${amongAll(unconverged(rows).length, rows)}`;
  return `Not converged: ${reason}. No thinning is safe yet.`;
}

export function summaryOf(rows: Rows, { step, chains }: Setting): string {
  const { series, failed, gap } = rows;
  if (series.length + failed.length === 0) return 'No column is chosen.';
  if (unconverged(rows).length > 0) return convergenceSentence(rows);
  if (!gap)
    return `No gap is safe for ${series.length + failed.length > 1 ? 'any of these columns' : amongAll(1, rows)}.`;
  const served = amongAll(gap.safeFor, rows);
  const slowest = gap.safeFor > 1 && gap.thinning > 1 ? ` The slowest is ${gap.slowest}.` : '';
  if (chains) {
    const thinning =
      gap.thinning > 1
        ? `Keeping one draw in ${formatCount(gap.thinning)} is safe`
        : 'The draws need no thinning';
    return `${thinning} for ${served}, and no R-hat is above ${RHAT_ADVISED}.${slowest}`;
  }
  const once = series.some(({ removed }) => removed) ? ', once trends and seasons are allowed for' : '';
  const thinning = gap.thinning > 1 ? `, or keeping one row in ${formatCount(gap.thinning)},` : '';
  return `A gap of ${formatRows(gap.cvGap, step)}${thinning} is safe for ${served}${once}.${slowest}`;
}

function samplerFindings(rows: Rows, chains: number): (string | false)[] {
  const { series } = rows;
  const advised = Math.min(ESS_ADVISED.most, ESS_ADVISED.perChain * chains);
  const few = series.filter(({ ess, essTail }) => Math.min(ess ?? Infinity, essTail ?? Infinity) < advised);
  const burnIn = max(series, (each) => each.burnIn);
  const faulty = series.filter((each) => answerOf(each).verdict === 'nonstationary');
  const worst = greatest(faulty, ({ rhat }) => rhat ?? 0);
  const sticking = series.filter(({ sticks }) => sticks);
  return [
    Boolean(burnIn) &&
      `The first ${plural(burnIn!, 'draw')} or so of each chain are a burn-in, which these figures include.`,
    worst !== undefined && `${worst.column}: ${worst.summary}`,
    unconverged(rows).length > 1 &&
      `Look at ${names(unconverged(rows).toSorted((a, b) => (b.rhat ?? 0) - (a.rhat ?? 0)))}.`,
    sticking.length > 0 &&
      `In ${names(sticking.filter(({ sticks }) => sticks === sticking[0].sticks))}: ${sticking[0].sticks}`,
    few.length > 0 &&
      `Bulk or tail ESS is below ${advised} for ${names(few)}, so those figures are rough. Run the sampler longer.`,
  ];
}

export function findingsOf(rows: Rows, { horizon, chains }: Setting): string[] {
  const { series, failed, gap } = rows;
  const unserved = series.filter((each) => !hasSafeGap(each, horizon));
  const cleaned = chains ? [] : series.filter(({ removed }) => removed);
  return [
    ...(chains ? samplerFindings(rows, chains) : []),
    gap !== null &&
      unserved.length > 0 &&
      `No gap that these rows can afford is safe for ${names(unserved)}.`,
    failed.length > 0 && `${names(failed)} could not be analysed.`,
    cleaned.length > 0 &&
      (cleaned.length === 1
        ? `For ${cleaned[0].column}, the verdict and sizes are of what remains after removing ${cleaned[0].removed}.`
        : `For ${names(cleaned)}, the verdict and sizes are of what remains after removing trends, seasons and shifts.`),
  ].filter((finding) => typeof finding === 'string');
}
