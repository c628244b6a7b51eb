import { range } from 'd3-array';
import { once } from '../../numerics/once';
import { seededUniform } from '../../numerics/random';
import { shifted, type Signal, type Signals } from '../../numerics/signals';
import { type Coded, MISSING } from '../coded';

/** A summary of the rows up to each row, or its mirror image for the rows from there on. */
export interface Summary {
  /** Computed when first asked for. */
  signal(): Signal;
  /** It is offered as of this many rows, from the nearest on. */
  lags: number;
  /** The other side's features are chosen for how well they predict these. */
  target?: boolean;
  /** A weighted sum of levels. Of a Gaussian series, the other summaries say nothing more. */
  linear?: boolean;
  /** The summary that it is a multiple of, which is taken with it. */
  factor?: () => Signal;
}

/** A summary, by its place in the list, as of `lag` rows away from the gap. */
export interface Feature {
  summary: number;
  lag: number;
}

export interface Side {
  summaries: Summary[];
  /** From the far rows towards the gap: 1 for the past, −1 for the future. */
  step: number;
}

/** The level reaches over a year of weeks, and the other shapes of one value over a month of days. */
export const REACH = { level: 56, shape: 32 };
/** Spans of the exponential averages, in rows. */
const AVERAGING_SPANS = [3, 8, 24, 80, 300, 1000];
/** The longest of them must fit into the series so many times, or unrelated averages would seem to move together. */
const LONGEST_SPAN = { least: 8, usual: 24, inSeries: 40 };
/** Features are chosen on an excerpt of this many rows. */
export const SCREENING_ROWS = 2 ** 15;
/** In standard deviations. A bounded sum (Page's CUSUM) follows a regime that starts and ends at once. */
const CUSUM_LIMITS = [1.5, 4];
/** Of both sides together. */
export const MOST_SUMMARIES = 130;

/** Longer averages than usual are needed only to judge a model with a longer memory. */
export function averagingSpan(n: number, memory: number): number {
  const { least, usual, inSeries } = LONGEST_SPAN;
  return Math.max(least, Math.min(Math.max(usual, memory), n / inSeries));
}

/** A missing value becomes an unrelated one. Any constant would let a long hole pass for a calm spell. */
function withoutMissing({ codes }: Coded): Uint8Array {
  if (!codes.includes(MISSING)) return codes;
  const uniform = seededUniform(2);
  const present = codes.filter((code) => code !== MISSING);
  return codes.map((code) => (code === MISSING ? present[Math.floor(uniform() * present.length)] : code));
}

/** Functions of one normal score, which both sides share. */
function shapesOf(signals: Signals, coded: Coded): Record<string, () => Signal> {
  const codes = withoutMissing(coded);
  const shape = (of: (score: number) => number): (() => Signal) =>
    once(() => {
      const table = coded.centres.map(of);
      const values = signals.create();
      for (let t = 0; t < codes.length; t++) values[t] = table[codes[t]];
      return signals.standardised(values.byteOffset);
    });
  return {
    level: shape((z) => z),
    magnitude: shape(Math.abs),
    sign: shape((z) => Math.tanh(2.5 * z)),
    square: shape((z) => z * z),
    ripple: shape((z) => Math.cos(2.5 * z)),
  };
}

function sideOf(
  signals: Signals,
  shapes: Record<string, () => Signal>,
  longestSpan: number,
  step: number,
): Side {
  const { level, magnitude, sign, square, ripple } = shapes;
  const back = (signal: Signal, rows: number): Signal => shifted(signal, -step * rows);
  const product = (a: () => Signal, b: () => Signal, rows: number): (() => Signal) =>
    once(() => signals.product(a(), back(b(), rows)));
  const running = (of: () => Signal, keep: number, limit: number): (() => Signal) =>
    once(() => signals.runningSum(of(), keep, limit, step));

  const basic = [level, magnitude, sign];
  const [comovement, ...otherProducts] = basic.flatMap((a) => basic.map((b) => product(a, b, 1)));
  // How far the value is from what the one before predicts.
  const surprise = once(() => {
    const whole = [{ start: 0, end: signals.length }];
    const ones = signals.create().fill(1).byteOffset;
    const factor = signals.products([level()], [back(level(), 1)], ones, whole)[0][0] / signals.length;
    return signals.distances(level(), back(level(), 1), [{ weight: 1, factor }]);
  });
  // |x + y| − |x − y| has the sign of x·y, but lighter tails.
  const agreement = once(() =>
    signals.distances(level(), back(level(), 1), [
      { weight: 1, factor: -1 },
      { weight: -1, factor: 1 },
    ]),
  );
  const averages = AVERAGING_SPANS.filter((span) => span <= longestSpan).flatMap((span) =>
    [level, magnitude, square, comovement, surprise].map((of) => ({
      signal: running(of, 1 - 1 / span, Infinity),
      lags: 1,
      linear: of === level,
    })),
  );
  const regimes = CUSUM_LIMITS.flatMap((limit) =>
    [agreement, magnitude, surprise].map((of) => running(of, 1, limit)),
  );
  const levelRegimes = CUSUM_LIMITS.map((limit) => running(level, 1, limit));
  const summaries: Summary[] = [
    { signal: level, lags: REACH.level, target: true, linear: true },
    ...[magnitude, sign, square].map((signal) => ({ signal, lags: REACH.shape, target: true })),
    { signal: comovement, lags: 2, target: true },
    { signal: surprise, lags: 1, target: true },
    { signal: ripple, lags: 2 },
    ...[...otherProducts, product(level, level, 2), agreement].map((signal) => ({ signal, lags: 1 })),
    ...averages,
    ...[...regimes, ...levelRegimes].map((signal) => ({ signal, lags: 1 })),
    ...regimes.map((factor) => ({ signal: product(level, factor, 0), lags: 1, factor })),
  ];
  return { summaries, step };
}

/** The past and the future, with averages over up to `longestSpan` rows. */
export function sidesOf(signals: Signals, coded: Coded, longestSpan: number): Side[] {
  const shapes = shapesOf(signals, coded);
  return [1, -1].map((step) => sideOf(signals, shapes, longestSpan, step));
}

export const linearOnly = ({ summaries, step }: Side): Side => ({
  summaries: summaries.filter(({ linear }) => linear),
  step,
});

export function featuresOf({ summaries }: Side): Feature[] {
  return summaries.flatMap(({ lags }, summary) => range(lags).map((lag) => ({ summary, lag })));
}

export function signalOf({ summaries, step }: Side, { summary, lag }: Feature): Signal {
  return shifted(summaries[summary].signal(), -step * lag);
}

/** The features, with the summaries that they are multiples of. */
export function withFactors({ summaries }: Side, features: Feature[]): Feature[] {
  const chosen = features.map(({ summary }) => summaries[summary]);
  const factors = summaries.flatMap((each, summary) =>
    !chosen.includes(each) && chosen.some(({ factor }) => factor === each.signal)
      ? [{ summary, lag: 0 }]
      : [],
  );
  return [...features, ...factors];
}
