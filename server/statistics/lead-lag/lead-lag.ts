import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { greatest, sum } from 'd3-array';
import { deseasoned } from '../intervals/seasons';
import { dot } from '../numerics/dense';
import { autocorrelation } from '../series/autocorrelation';
import { excerptRuns } from '../series/excerpt';
import { datesOf, type DatedSeries, isPanel } from '../series/panel';
import { groupSpans } from '../series/series';
import { crossProducts } from './cross-products';
import { type Innovations, innovationsOf } from './innovations';

/** How much one column's past tells of the other's future, beyond that one's own past. */
export interface Link {
  /** What of the earlier column tells: its level, or how far it is from its usual level either way. */
  from: 'level' | 'distance';
  /** What of the later column is told. */
  to: 'level' | 'sizeOfMove';
  /** From lag 1: the share of the variance that the later column's own past leaves open and this lag explains. */
  shares: number[];
  /** What noise alone would reach at no lag, in either direction. */
  floor: number[];
  /** The lag that tells most, if any stands above the floor. `total` is the share of all those that do. */
  peak: { lag: number; share: number; sign: number; total: number } | null;
}

export interface LeadLag {
  /** From the first column to the second. */
  forward: Link;
  backward: Link;
  /** Null where neither tells of the other, and `both` where neither tells much more. */
  leader: 'first' | 'second' | 'both' | null;
  /** The correlation of the two columns' innovations within one row. */
  sameRow: number;
}

/** The chance of any false lead is shared out over these, both directions and all lags: 2.5% in all (Bonferroni). */
const CHANNELS = [
  { from: 'level', to: 'level', chance: 0.019 },
  { from: 'distance', to: 'level', chance: 0.002 },
  { from: 'level', to: 'sizeOfMove', chance: 0.002 },
  { from: 'distance', to: 'sizeOfMove', chance: 0.002 },
] as const;
/** Where each tells of the other, one leads if it tells this many times as much. */
const DOMINANCE = 3;
export const FEWEST_ROWS = 30;
/** Longer series are judged on their latest rows, which show a share of 0.0003. */
const MOST_ROWS = 50_000;
const MOST_LAGS = 120;
/** With fewer, the longest lag would leave a series too few pairs. */
const ROWS_A_LAG = 5;

/** How much the autocorrelation that is left in both raises the variance of their correlation (Bartlett's formula). */
function sharedMemory(a: Float64Array, b: Float64Array, { runs }: DatedSeries): number {
  const lags = Math.min(2 * MOST_LAGS, a.length >> 2);
  const [first, second] = [a, b].map((values) => autocorrelation({ values, runs }, lags));
  return Math.max(1, 1 + 2 * sum(first, (correlation, k) => correlation * second[k]));
}

/**
 * Cross-correlations of the two columns' innovations (Haugh 1976). Each is judged against the spread of its own
 * products, so wild spells that the columns share raise the floor (Dalla, Giraitis and Phillips 2022).
 * It is never below that of independent columns, which rare jumps that happen not to coincide would suggest.
 */
function linkOf(earlier: Innovations, later: Innovations, layout: DatedSeries, lags: number): Link {
  const channels = CHANNELS.map(({ from, to, chance }) => {
    const inflation = sharedMemory(earlier[from], later[to], layout);
    const critical = normalQuantile(1 - chance / (4 * lags), 0, 1) * Math.sqrt(inflation);
    const { totals, squares, pairs } = crossProducts(earlier[from], { ...layout, values: later[to] }, lags);
    const shares = Array.from(pairs, (count, k) => (count ? Math.min(1, (totals[k] / count) ** 2) : 0));
    const floor = Array.from(pairs, (count, k) =>
      count ? (critical ** 2 * Math.max(squares[k], count)) / count ** 2 : 0,
    );
    const above = [...shares.keys()].filter((i) => shares[i] > floor[i]);
    const best = greatest(above, (i) => shares[i]);
    const total = Math.min(
      1,
      sum(above, (i) => shares[i]),
    );
    const peak =
      best === undefined
        ? null
        : { lag: best + 1, share: shares[best], sign: Math.sign(totals[best]), total };
    return { from, to, shares, floor, peak };
  });
  // A strong link between levels shows in their sizes too, so the levels come first.
  const strength = ({ peak }: Link): number => peak?.share ?? 0;
  const strongest = greatest(channels, strength)!;
  return DOMINANCE * strength(channels[0]) >= strength(strongest) ? channels[0] : strongest;
}

function leaderOf({ peak: forward }: Link, { peak: backward }: Link): LeadLag['leader'] {
  if (!forward && !backward) return null;
  if ((forward?.total ?? 0) >= DOMINANCE * (backward?.total ?? 0)) return 'first';
  return (backward?.total ?? 0) >= DOMINANCE * (forward?.total ?? 0) ? 'second' : 'both';
}

/** Which of two columns leads, and by how many rows. Seasons are removed first: a later peak is no lead. */
export function leadLagOf(first: DatedSeries, second: Float64Array, times?: Float64Array | null): LeadLag {
  const end = first.values.length;
  const start = Math.max(0, end - MOST_ROWS);
  const runs = excerptRuns(first.runs, [{ start, end }]);
  const dates = isPanel(first) ? Int32Array.from(datesOf(first)).subarray(start) : undefined;
  const layout = { values: first.values.subarray(start), runs, dates };
  const adjusted = [first.values, second].map((values) =>
    deseasoned({ ...layout, values: values.subarray(start) }, times?.subarray(start)),
  );
  const [a, b] = adjusted.map(({ series, seasons }) => innovationsOf(series, seasons));
  const rows = (end - start) / groupSpans(layout).length;
  const lags = Math.max(1, Math.floor(Math.min(MOST_LAGS, rows / ROWS_A_LAG, 2 * Math.sqrt(end - start))));
  const forward = linkOf(a, b, layout, lags);
  const backward = linkOf(b, a, layout, lags);
  const pairs = sum(a.level, (value, t) => Number(value * b.level[t] !== 0));
  const sameRow = pairs ? dot(a.level, b.level) / pairs : 0;
  return { forward, backward, leader: leaderOf(forward, backward), sameRow };
}
