import { laggedProducts } from '../numerics/autocovariance';
import { normalScore, type Ranking, rankingOf, scoresByRank, tieEnd } from '../numerics/ranks';
import { summarise } from '../numerics/summary';
import type { Span } from '../numerics/span';
import { asNumbers } from '../series/as-numbers';
import { groupSpans, type Series } from '../series/series';

const FIRST_REACH = 128;
const FEWEST_VALUES = 8;
/** As a share of the values. Lags with fewer pairs say nothing. */
const FEWEST_PAIRS = 0.02;
/** Shorter groups, such as episodes, are too short to split and to centre one by one. */
const SHORTEST_CHAIN = 40;

function rankNormalised(length: number, ranking: Ranking): Float64Array {
  const { order } = ranking;
  const table = scoresByRank(ranking);
  const scores = new Float64Array(length).fill(NaN);
  for (let start = 0, end: number; start < order.length; start = end) {
    end = tieEnd(ranking, start);
    const middle = (start + end - 1) >> 1;
    // Scores lie so close beyond the first thousands that halfway between two is as good as exact.
    const far = Math.min(start, order.length - end) > 2000;
    const score =
      (end - start) % 2
        ? table[middle]
        : far
          ? (table[middle] + table[middle + 1]) / 2
          : normalScore(middle + 0.5, order.length);
    for (let rank = start; rank < end; rank++) scores[order[rank]] = score;
  }
  return scores;
}

/** Each chain's two halves, between its first and last value. The middle one of an odd count is left out. */
function halves(series: Series): Span[] {
  const { values } = series;
  const groups = groupSpans(series);
  const chains =
    values.length / groups.length >= SHORTEST_CHAIN ? groups : [{ start: 0, end: values.length }];
  return chains.flatMap(({ start, end }) => {
    while (start < end && Number.isNaN(values[start])) start++;
    while (start < end && Number.isNaN(values[end - 1])) end--;
    const half = (end - start) >> 1;
    return [
      { start, end: start + half },
      { start: end - half, end },
    ];
  });
}

interface Variances {
  /** The halves that hold values, with their means. */
  parts: (Span & { mean: number })[];
  n: number;
  within: number;
  /** The estimate of the whole variance, which is too high until the chains have mixed. */
  pooled: number;
}

function variances(scores: Float64Array, spans: Span[]): Variances {
  const parts = spans
    .map((span) => ({ ...span, ...summarise(scores.subarray(span.start, span.end)) }))
    .filter(({ count }) => count > 1);
  const n = parts.reduce((sum, { count }) => sum + count, 0);
  const squares = parts.reduce((sum, { count, sd }) => sum + (count - 1) * sd * sd, 0);
  const centre = parts.reduce((sum, { count, mean }) => sum + count * mean, 0) / n;
  const spread = parts.reduce((sum, { count, mean }) => sum + count * (mean - centre) ** 2, 0) / n;
  const between = parts.length > 1 ? (spread * parts.length) / (parts.length - 1) : 0;
  return { parts, n, within: squares / (n - parts.length), pooled: squares / n + between };
}

/**
 * Geyer's initial monotone sequence; null if the correlations given end before it does. A lag adds to the
 * variance of the mean only through the share of its pairs that is present.
 */
function integratedTime(rho: Float64Array, shares: Float64Array, lastLag: number): number | null {
  let sum = 0;
  let smallest = Infinity;
  for (let lag = 0; lag + 1 < rho.length; lag += 2) {
    const weight = shares[lag] + shares[lag + 1];
    const mean = (shares[lag] * rho[lag] + shares[lag + 1] * rho[lag + 1]) / weight;
    const telling = weight > FEWEST_PAIRS;
    if ((telling && !(mean > 0)) || lag + 2 >= lastLag)
      return 2 * sum - 1 + Math.max(0, shares[lag] * rho[lag]);
    if (telling) sum += weight * (smallest = Math.min(smallest, mean));
  }
  return null;
}

function intersect(first: Span[], second: Span[]): Span[] {
  const shared: Span[] = [];
  for (let i = 0, j = 0; i < first.length && j < second.length; first[i].end < second[j].end ? i++ : j++) {
    const start = Math.max(first[i].start, second[j].start);
    const end = Math.min(first[i].end, second[j].end);
    if (start < end) shared.push({ start, end });
  }
  return shared;
}

/** Rank-normalised bulk ESS: Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), eq. 10 and 14. */
export function effectiveSampleSize(
  series: Series,
  ranking: Ranking = rankingOf(series.values),
): number | null {
  const scores = rankNormalised(series.values.length, ranking);
  const { parts, n, within, pooled } = variances(scores, halves(series));
  if (n < FEWEST_VALUES || !(pooled > 0)) return null;
  const present =
    ranking.order.length < scores.length ? scores.map((score) => Number(score === score)) : null;
  for (const { start, end, mean } of parts)
    for (let t = start; t < end; t++) scores[t] = scores[t] - mean || 0;

  const spans = intersect(parts, series.runs);
  const lastLag = parts.reduce((longest, { start, end }) => Math.max(longest, end - start), 0) - 3;
  for (let reach = FIRST_REACH; ; reach *= 8) {
    const maxLag = Math.max(2, Math.min(reach, lastLag + 1));
    const shares = present
      ? laggedProducts(present, spans, maxLag).map((pairs, lag) =>
          Math.min(1, (pairs + lag * parts.length) / n),
        )
      : new Float64Array(maxLag + 1).fill(1);
    const rho = laggedProducts(scores, spans, maxLag).map((sum, lag) =>
      lag ? 1 - (within - sum / (n * shares[lag])) / pooled : 1,
    );
    const time = integratedTime(rho, shares, lastLag);
    if (time !== null) return n / Math.max(time, 1 / Math.log10(n));
  }
}

/** The larger of the split R-hat of the ranks and of the folded ranks (the same paper, §4.2). */
function splitRhat(series: Series, ranking: Ranking = rankingOf(series.values)): number {
  const { values } = series;
  const { order } = ranking;
  const median = (values[order[(order.length - 1) >> 1]] + values[order[order.length >> 1]]) / 2;
  const folded = values.map((value) => Math.abs(value - median));
  const ratios = [ranking, rankingOf(folded)].map((each) => {
    const { within, pooled } = variances(rankNormalised(values.length, each), halves(series));
    return Math.sqrt(pooled / Math.max(within, 1e-12 * pooled)) || 0;
  });
  return Math.max(...ratios);
}

/** For categories, the largest over the commonest ones. */
export function chainRhat(series: Series, ranking: Ranking): number {
  return Math.max(...asNumbers(series).map((each) => splitRhat(each, each === series ? ranking : undefined)));
}
