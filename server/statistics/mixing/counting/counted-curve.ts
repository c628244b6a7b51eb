import { type Curve, interpolated, zeroCurve } from '../curve';
import { type Count, standsOut } from './counter';

/**
 * Counting misses about this share of a small β, and less of a large one. Every function of a value that is one of
 * two is linear in it, so the features then leave out next to nothing.
 */
const MISSED_SHARE = { usual: 0.1, ofTwoValues: 0.02 };
/** The tail falls at the rate seen over this many steps between counted lags. */
const TAIL_STEPS = 2;
/** In standard errors, for a count to stand above noise. */
const STANDARDS = [1.5, 2, 2.5];
/** The 95th percentile of the normal law. */
export const ONE_SIDED_95 = 1.645;
/** Where the in-sample count flatters by more than this factor, it is mostly noise. */
const MOST_OPTIMISM = 1.5;

/** Learning from noise raises the in-sample count and lowers the held-out one by about the same factor. */
export function debiased({ heldOut, inSample }: Count): number {
  return heldOut > 0
    ? Math.sqrt(heldOut * Math.min(Math.max(inSample, heldOut), MOST_OPTIMISM * heldOut))
    : 0;
}

/** β cannot rise with the lag, so each value is raised to the highest that follows. */
function falling(values: number[]): number[] {
  return values.map((_, i) => Math.max(...values.slice(i)));
}

const lagsOf = (counts: Count[]): number[] => counts.map(({ lag }) => lag);

/** β is at least this at each lag, with 95% confidence, whatever the process. */
export function lowerBoundCurve(counts: Count[]): Curve {
  const bounds = falling(counts.map(({ heldOut, standardError }) => heldOut - ONE_SIDED_95 * standardError));
  const reach = bounds.findLastIndex((bound) => bound > 0);
  if (reach < 0) return zeroCurve;
  const between = interpolated(lagsOf(counts).slice(0, reach + 1), bounds);
  return { at: (lag) => (lag <= counts[reach].lag ? between.at(lag) : 0) };
}

/** The standard error of the count at each lag, and 0 beyond the last. */
export function countingError(counts: Count[]): (lag: number) => number {
  const between = interpolated(
    lagsOf(counts),
    counts.map(({ standardError }) => standardError),
  );
  return (lag) => (lag <= (counts.at(-1)?.lag ?? 0) ? between.at(lag) : 0);
}

/**
 * The curve through the counts that stand above noise. Which those are is in doubt, and one more can double the
 * length of the tail, so it is the geometric mean of the curves for several standards.
 */
export function countedCurve(counts: Count[], twoValued: boolean): Curve {
  if (!counts.some(standsOut)) return zeroCurve;
  const missed = twoValued ? MISSED_SHARE.ofTwoValues : MISSED_SHARE.usual;
  const curves = STANDARDS.map((errors) =>
    counts.findLastIndex((count) => count.heldOut > errors * count.standardError),
  )
    .filter((last) => last >= 0)
    .map((last) => curveThrough(counts, last, missed));
  return {
    at: (lag) => curves.reduce((product, curve) => product * curve.at(lag) ** (1 / curves.length), 1),
  };
}

/** Beyond the `last` count it falls exponentially: as the last few do, but no slower than the next count allows. */
function curveThrough(counts: Count[], last: number, missed: number): Curve {
  const found = counts.slice(0, last + 1);
  const lags = lagsOf(found);
  const values = falling(found.map(debiased).map((beta) => beta * (1 + missed * (1 - beta))));
  const rateTo = (lag: number, beta: number): number => Math.log(values[last] / beta) / (lag - lags[last]);
  const earlier = Math.max(0, last - TAIL_STEPS);
  const faded = counts.at(last + 1);
  const rate = Math.max(
    earlier < last ? rateTo(lags[earlier], values[earlier]) : 0,
    faded ? rateTo(faded.lag, debiased(faded) + ONE_SIDED_95 * faded.standardError) : 0,
    // Nothing was seen beyond the last lag, so the curve must fall by a factor e within as many again.
    1 / lags[last],
  );
  return interpolated([...lags, lags[last] + 1], [...values, values[last] * Math.exp(-rate)]);
}
