import { max, sum } from 'd3-array';
import { halves, trimmedGroups, type Variances, variances } from '../chains/split';
import { type CentredSpan, laggedProducts } from '../numerics/autocovariance';
import { rankNormalised } from '../numerics/normal-scores';
import { quantileOf } from '../numerics/quantile';
import { type Ranking, rankingOf } from '../numerics/ranks';
import type { Span } from '../numerics/span';
import { summarise } from '../numerics/summary';
import { FEWEST_PAIRS, presenceOf } from '../series/holes';
import { isPanel, totalsByDate } from '../series/panel';
import { rescaled } from '../series/rescale';
import { type Series, unbrokenSeries } from '../series/series';

/** Most series end their sum within this many lags, and then the further ones need not be computed. */
const FIRST_REACH = 128;
/** Each half then has the four values that the first pair of lags needs. */
const FEWEST_VALUES = 8;
/** Groups shorter than this many times their number stay whole: their halves may hold too few lags, and so many fix one mean well. */
const SPLIT_FROM_ROWS_PER_GROUP = 4;
/** Series move together when their totals by date vary this many standard errors more than unrelated ones would. */
const COMMON_FACTOR_ERRORS = 3;
/** The quantiles whose indicators give the tail ESS. */
const TAILS = [0.05, 0.95];

/**
 * Geyer's initial monotone sequence; null if the correlations given end before it does. A lag adds to the
 * variance of the mean only through the share of its pairs that is present.
 */
function integratedTime(rho: Float64Array, shares: Float64Array, lastLag: number): number | null {
  let total = 0;
  let smallest = Infinity;
  for (let lag = 0; lag + 1 < rho.length; lag += 2) {
    const weight = shares[lag] + shares[lag + 1];
    const mean = (shares[lag] * rho[lag] + shares[lag + 1] * rho[lag + 1]) / weight;
    const telling = weight > FEWEST_PAIRS;
    if ((telling && !(mean > 0)) || lag + 2 >= lastLag)
      return 2 * total - 1 + Math.max(0, shares[lag] * rho[lag]);
    if (!telling) continue;
    smallest = Math.min(smallest, mean);
    total += weight * smallest;
  }
  return null;
}

/** Each keeps its mean in the first list. */
function intersect(first: CentredSpan[], second: Span[]): CentredSpan[] {
  const shared: CentredSpan[] = [];
  for (let i = 0, j = 0; i < first.length && j < second.length;) {
    const start = Math.max(first[i].start, second[j].start);
    const end = Math.min(first[i].end, second[j].end);
    if (start < end) shared.push({ start, end, mean: first[i].mean });
    if (first[i].end < second[j].end) i++;
    else j++;
  }
  return shared;
}

/** Few long chains are split in halves, each about its own mean. Many short ones stay whole, about the mean of all. */
function partition(series: Series, unit: number): Variances & { lastLag: number } {
  const { values } = series;
  const groups = trimmedGroups(series);
  const longest = (spans: Span[]): number => max(spans, ({ start, end }) => end - start) ?? 0;
  if (values.length / groups.length >= SPLIT_FROM_ROWS_PER_GROUP * groups.length) {
    const split = variances(values, halves(series), unit);
    return { ...split, lastLag: longest(split.parts) - 3 };
  }
  const { count, mean, sd } = summarise(values);
  const parts = groups.map((span) => ({ ...span, mean }));
  const variance = (sd / unit) ** 2;
  return { parts, n: count, within: variance, pooled: variance, lastLag: longest(groups) + 2 };
}

/** Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), eq. 10 and 14. `unit` is about the values' spread. */
function geyerSize(series: Series, unit = 1): number | null {
  const { values } = series;
  const { parts, n, within, pooled, lastLag } = partition(series, unit);
  if (n < FEWEST_VALUES || !(pooled > 0)) return null;
  const present = n < sum(parts, ({ start, end }) => end - start) ? presenceOf(values) : null;
  const spans = intersect(parts, series.runs);
  for (let reach = FIRST_REACH; ; reach *= 8) {
    const maxLag = Math.max(2, Math.min(reach, lastLag + 1));
    const shares = present
      ? laggedProducts(
          present,
          spans.map(({ start, end }) => ({ start, end })),
          maxLag,
        ).map((pairs, lag) => Math.min(1, (pairs + lag * parts.length) / n))
      : new Float64Array(maxLag + 1).fill(1);
    const rho = laggedProducts(values, spans, maxLag, unit).map((products, lag) =>
      lag ? 1 - (within - products / (n * shares[lag])) / pooled : 1,
    );
    const time = integratedTime(rho, shares, lastLag);
    if (time !== null) return n / Math.max(time, 1 / Math.log10(n));
  }
}

/** The bulk ESS, which is of the ranks' normal scores. Null for a constant, or for too few values. */
export function effectiveSampleSize(
  series: Series,
  ranking: Ranking = rankingOf(series.values),
): number | null {
  return geyerSize({ ...series, values: rankNormalised(series.values.length, ranking) });
}

/** How many independent rows would give a mean as precise. What a panel's series share counts through their totals. */
export function meanEss(series: Series): number | null {
  const { count: n, mean, sd: unit } = summarise(series.values);
  if (!series.chains && isPanel(series)) {
    const values = rescaled(series.values, mean, unit);
    const totals = unbrokenSeries(totalsByDate({ ...series, values }));
    const { count: dates, sd } = summarise(totals.values);
    const designEffect = (dates * sd * sd) / n;
    // Wilson and Hilferty's cube root makes a χ² nearly normal.
    const shared = Math.cbrt(designEffect) > 1 + COMMON_FACTOR_ERRORS * Math.sqrt(2 / (9 * dates));
    const ofTotals = shared && meanEss(totals);
    if (ofTotals) return (n * ofTotals) / dates / designEffect;
  }
  return geyerSize(series, unit);
}

function indicatorUpTo(values: Float64Array, limit: number): Float64Array {
  const indicator = new Float64Array(values.length);
  for (let t = 0; t < values.length; t++)
    indicator[t] = Number.isNaN(values[t]) ? NaN : Number(values[t] <= limit);
  return indicator;
}

/** The smaller ESS of being at or below the 5% and the 95% quantile. */
export function tailEss(series: Series, ranking: Ranking): number | null {
  const sizes = TAILS.flatMap((probability) => {
    const limit = quantileOf(series.values, ranking, probability);
    return geyerSize({ ...series, values: indicatorUpTo(series.values, limit) }) ?? [];
  });
  return sizes.length ? Math.min(...sizes) : null;
}
