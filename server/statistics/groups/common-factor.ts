import { max, sum } from 'd3-array';
import { type DatedSeries, datesOf } from '../series/panel';
import type { Span } from '../numerics/span';
import { excerptRuns } from '../series/excerpt';
import { groupSpans, type Series } from '../series/series';

/** Some of a panel's series, which hold nearly independent evidence on how each depends on its past. */
export interface Subpanel {
  series: Series;
  /** What is left of the design effect. */
  designEffect: number;
}

/** Up to this, the penalties of the model search still keep chance findings rare; it costs at most 2/3 of the evidence. */
const TOLERATED_DESIGN_EFFECT = 1.5;
/** In standard errors: unrelated series that are short or persistent show a design effect by chance. */
const BEYOND_CHANCE = 3;
/** The design effect is the same at every lag, and averaging a few steadies it. */
const LAGS = [1, 2, 3];

/**
 * Kish's design effect of an autocovariance, with dates as clusters: how many times its variance is that of
 * unrelated series. Series that share a factor all repeat its chance patterns, which then look like strong evidence.
 */
function designEffectOf(
  scores: Float64Array,
  runs: Span[],
  dates: ArrayLike<number>,
  lastDate: number,
): number {
  let clustered = 0;
  let separate = 0;
  for (const lag of LAGS) {
    const totals = new Float64Array(lastDate + 1);
    const counts = new Float64Array(lastDate + 1);
    let squares = 0;
    for (const { start, end } of runs) {
      for (let t = start + lag; t < end; t++) {
        const product = scores[t] * scores[t - lag];
        if (product === 0) continue;
        totals[dates[t]] += product;
        counts[dates[t]]++;
        squares += product * product;
      }
    }
    const pairs = sum(counts);
    const mean = pairs && sum(totals) / pairs;
    clustered += sum(totals, (total, date) => (total - counts[date] * mean) ** 2);
    separate += squares - pairs * mean ** 2;
  }
  return separate > 0 ? clustered / separate : 1;
}

function neighbourCorrelation(scores: Float64Array): number {
  let products = 0;
  let squares = scores[0] ** 2;
  for (let t = 1; t < scores.length; t++) {
    products += scores[t] * scores[t - 1];
    squares += scores[t] ** 2;
  }
  return squares && products / squares;
}

/** Spread evenly from the least persistent series to the most, in proportion to their rows. */
function stratifiedSample(level: Float64Array, groups: Span[], count: number): Span[] {
  const ranked = groups
    .map((span) => ({ span, persistence: neighbourCorrelation(level.subarray(span.start, span.end)) }))
    .sort((a, b) => a.persistence - b.persistence);
  const chosen: Span[] = [];
  let passed = 0;
  for (const { span } of ranked) {
    const reached = passed + ((span.end - span.start) * count) / level.length;
    if (Math.round(reached) > Math.round(passed)) chosen.push(span);
    passed = reached;
  }
  return chosen.sort((a, b) => a.start - b.start);
}

/** Null where the series are independent enough as they are. The scores are centred, and 0 for missing. */
export function subpanelOf(
  panel: DatedSeries,
  level: Float64Array,
  magnitude: Float64Array,
): Subpanel | null {
  const dates = datesOf(panel);
  const lastDate = max(panel.values, (_, t) => dates[t])!;
  const whole = Math.max(
    ...[level, magnitude].map((each) => designEffectOf(each, panel.runs, dates, lastDate)),
  );
  if (whole <= TOLERATED_DESIGN_EFFECT) return null;
  const rho = neighbourCorrelation(level);
  const chance = Math.sqrt((2 * (1 + rho * rho)) / (1 - rho * rho) / (lastDate + 1));
  if (whole <= 1 + BEYOND_CHANCE * chance) return null;
  const groups = groupSpans(panel);
  const perFurtherSeries = (whole - 1) / (groups.length - 1);
  const count = 1 + Math.floor((TOLERATED_DESIGN_EFFECT - 1) / perFurtherSeries);
  const chosen = stratifiedSample(level, groups, count);
  const runs = excerptRuns(panel.runs, chosen);
  const values = new Float64Array(runs.at(-1)!.end);
  let laid = 0;
  for (const { start, end } of chosen) {
    values.set(panel.values.subarray(start, end), laid);
    laid += end - start;
  }
  return {
    series: { values, runs, levels: panel.levels },
    designEffect: 1 + perFurtherSeries * (chosen.length - 1),
  };
}
