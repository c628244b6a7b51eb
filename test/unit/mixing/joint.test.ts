import { expect, it } from 'vitest';
import { gaussianBeta } from '../../../server/statistics/mixing/gaussian/total-variation';
import { vectorCurve } from '../../../server/statistics/mixing/gaussian/vector-curve';
import { scoresOf } from '../../../server/statistics/mixing/scores';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { unitAr } from '../../simulate/processes';

const ROWS = 20_000;
const curveOf = (...columns: Float64Array[]) =>
  vectorCurve(columns.map((values) => scoresOf(unbrokenSeries(values)).level));

it('two unrelated autoregressions have their own correlations as canonical ones', () => {
  const curve = curveOf(unitAr(0.9, ROWS, 1), unitAr(0.6, ROWS, 2))!;
  for (const lag of [1, 2, 5])
    expect(curve.at(lag) / gaussianBeta([0.9 ** lag, 0.6 ** lag])).toBeCloseTo(1, 1);
});

it('a column that echoes noise two rows later is tied to it for two rows, and no longer', () => {
  const noise = unitAr(0, ROWS, 3);
  const curve = curveOf(
    noise,
    unitAr(0, ROWS, 4).map((own, t) => 0.6 * own + 0.8 * (noise[t - 2] ?? 0)),
  )!;
  expect(curve.at(1)).toBeCloseTo(gaussianBeta([0.8, 0.8]), 1);
  expect(curve.at(2)).toBeCloseTo(gaussianBeta([0.8]), 1);
  expect(curve.at(3)).toBeLessThan(0.02);
});

it('a copy of a column adds nothing, and noise has no curve', () => {
  const values = unitAr(0.7, ROWS, 5);
  expect(curveOf(values, values)!.at(1)).toBeCloseTo(gaussianBeta([0.7]), 1);
  expect(curveOf(unitAr(0, ROWS, 6), unitAr(0, ROWS, 7))).toBeNull();
});
