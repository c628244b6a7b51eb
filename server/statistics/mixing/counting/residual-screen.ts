import { type Dense, stacked, times, whitening } from '../../numerics/matrix';
import { shifted, withSignals } from '../../numerics/signals';
import { type Coded, excerpt } from '../coded';
import type { LinearModel } from '../gaussian/linear-model';
import { averagingSpan, featuresOf, MOST_SUMMARIES, SCREENING_ROWS, sidesOf, signalOf } from './features';
import { lagPrice, RIDGE } from './select-features';

/**
 * The χ² values beyond which a residual is predictable from a feature, on four functions of it, and not normal, by
 * Jarque and Bera's test. They are lenient, since a false alarm only costs the time of a closer look. From 1,000 rows
 * on, the first grows as Schwarz's price of two parameters does, which any costlier model would have to pay.
 */
const ALARM = {
  predictable: (rows: number): number => 16 + 2 * Math.log(Math.max(1, rows / 1000)),
  notNormal: 9,
};
/** More holes would hide much from the screen. A few, such as the first of a series of changes, hide nothing. */
const LEAST_PRESENT = 0.99;

/** Writes an ARMA model's errors in predicting each score of one run, or 0 where a value that it needs is missing. */
function writeResiduals(
  codes: Uint8Array,
  centres: Float64Array,
  ar: Float64Array,
  ma: Float64Array,
  into: Float32Array,
): void {
  for (let t = ar.length; t < codes.length; t++) {
    let error = centres[codes[t]];
    for (let i = 0; i < ar.length; i++) error -= ar[i] * centres[codes[t - i - 1]];
    for (let i = 0; i < ma.length && i < t; i++) error -= ma[i] * into[t - i - 1];
    into[t] = error || 0;
  }
}

function jarqueBera(standardised: Float32Array): number {
  const n = standardised.length;
  let cubes = 0;
  let fourths = 0;
  for (let t = 0; t < n; t++) {
    const square = standardised[t] * standardised[t];
    cubes += square * standardised[t];
    fourths += square * square;
  }
  return n * ((cubes / n) ** 2 / 6 + (fourths / n - 3) ** 2 / 24);
}

/**
 * Whether a Gaussian linear model, or independence if it is null, leaves nothing for a costlier account to find:
 * no feature of the past predicts its residuals' level or spread.
 */
export function leavesOnlyNoise(whole: Coded, model: LinearModel | null): boolean {
  if (whole.n < LEAST_PRESENT * whole.codes.length || model?.d) return false;
  const rows = excerpt(whole, SCREENING_ROWS);
  return withSignals(rows.codes.length, MOST_SUMMARIES, (signals) => {
    const values = signals.create();
    const ar = Float64Array.from(model?.ar ?? []);
    const ma = Float64Array.from(model?.ma ?? []);
    for (const { start, end } of rows.runs)
      writeResiduals(rows.codes.subarray(start, end), rows.centres, ar, ma, values.subarray(start, end));
    const residual = signals.standardised(values.byteOffset);
    if (model && jarqueBera(values) > ALARM.notNormal) return false;

    const size = signals.distances(residual, residual, [{ weight: 1, factor: 0 }]);
    const targets = [residual, size, signals.product(residual, residual), signals.product(residual, size)];
    const [past] = sidesOf(signals, rows, averagingSpan(rows.n, 0));
    const features = featuresOf(past);
    const earlier = features.map((feature) => shifted(signalOf(past, feature), -1));
    const ones = signals.create().fill(1).byteOffset;
    const moments = (others: number[]): Dense =>
      stacked(
        signals.products(targets, others, ones, [{ start: 0, end: signals.length }]),
        1 / signals.length,
      );
    const { entries } = times(whitening(moments(targets), RIDGE), moments(earlier));
    const explained = new Float64Array(features.length);
    for (let k = 0; k < entries.length; k++) explained[k % features.length] += entries[k] * entries[k];
    const alarm = ALARM.predictable(rows.n);
    return features.every(({ lag }, i) => rows.n * explained[i] < alarm + lagPrice(lag));
  });
}
