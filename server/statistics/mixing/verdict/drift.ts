import { bicPenalty, strongest } from '../candidate';
import { correlogram } from '../gaussian/correlogram';
import { selectLinear } from '../gaussian/select-linear';
import { orthonormalPolynomials } from '../states/log-linear';
import { asCentred, type Outline } from './outline';

/** The change in the mean that fits best. */
export interface Drift {
  shape: 'trend' | 'shift';
  /** For a shift, the rows before it. */
  row: number;
  /** The share of the rows' variance that it accounts for. */
  share: number;
  /** No stationary model does as well. */
  decisive: boolean;
}

interface Shape {
  shape: Drift['shape'];
  cell: number;
  fitted: Float64Array;
  price: number;
}

/** A smaller drift changes no advice. */
const SMALLEST_SHARE = 0.01;
/** The evidence by which it must win. Few rows fake a drift easily, and a slight one is seldom worth withholding advice for. */
const MARGIN = { always: 1, fewRows: 4, slight: 2.5, slightAmidMemory: 9 };
export const SLIGHT_SHARE = 0.15;

function trends(means: Float64Array, count: number): Shape[] {
  const time = means.map((_, cell) => cell / means.length);
  const weights = means.map((mean) => (Number.isNaN(mean) ? 0 : 1 / count));
  let fitted = new Float64Array(means.length);
  return orthonormalPolynomials(time, weights, 2)
    .slice(1)
    .map((polynomial, index) => {
      const slope = polynomial.reduce((sum, f, cell) => sum + f * weights[cell] * (means[cell] || 0), 0);
      fitted = fitted.map((value, cell) => value + slope * polynomial[cell]);
      return { shape: 'trend', cell: 0, fitted, price: bicPenalty(index + 1, count) + 2 };
    });
}

function bestShift(means: Float64Array, count: number): Shape {
  let best = { explained: -1, cell: 0, before: 0, after: 0 };
  for (let cell = 0, sum = 0, seen = 0; seen < count - 2; cell++) {
    if (Number.isNaN(means[cell])) continue;
    [sum, seen] = [sum + means[cell], seen + 1];
    const explained = (sum * sum * count) / (seen * (count - seen));
    if (explained > best.explained)
      best = { explained, cell: cell + 1, before: sum / seen, after: -sum / (count - seen) };
  }
  const fitted = means.map((_, cell) => (cell < best.cell ? best.before : best.after));
  return { shape: 'shift', cell: best.cell, fitted, price: bicPenalty(2, count) + 2 };
}

/** Compares a trend or a level shift, plus short memory, with the best stationary account of the outline. */
export function findDrift({ means, rowsPerCell, variance }: Outline): Drift | null {
  const whole = asCentred(means);
  if (whole.n < 20 || !(variance > 0)) return null;
  const shapes = [...trends(means, whole.n), bestShift(means, whole.n)].map((shape) => {
    const rest = asCentred(means.map((mean, cell) => mean - shape.fitted[cell]));
    const left = Math.max(
      1e-12,
      rest.values.reduce((sum, value) => sum + value * value, 0) / whole.n / variance,
    );
    return { ...shape, rest, left, evidence: -0.5 * whole.n * Math.log(left) - shape.price };
  });
  const plain = strongest(shapes);
  const share = (1 - plain.left) * variance;
  if (plain.evidence < 1 || share < SMALLEST_SHARE) return null;

  const { short, long } = selectLinear(correlogram(whole));
  const memory = Math.max(0, selectLinear(correlogram(plain.rest)).short.evidence);
  const slight = memory > plain.evidence ? MARGIN.slightAmidMemory : MARGIN.slight;
  const margin =
    MARGIN.always + (whole.n < 100 && share < 0.8 ? MARGIN.fewRows : 0) + (share < SLIGHT_SHARE ? slight : 0);
  const decisive = plain.evidence + memory > Math.max(0, short.evidence, long.evidence) + margin;
  return {
    shape: plain.shape,
    row: plain.cell * rowsPerCell,
    share,
    decisive,
  };
}

/** The rows to drop so that the mean of the rest is most certain (White's MSER rule), and a quarter more. */
export function burnInRows({ means, rowsPerCell }: Outline): number {
  let best = 0;
  let bestError = Infinity;
  let sum = 0;
  let squares = 0;
  let count = 0;
  for (let cell = means.length - 1; cell >= 0; cell--) {
    if (Number.isNaN(means[cell])) continue;
    [sum, squares, count] = [sum + means[cell], squares + means[cell] ** 2, count + 1];
    const error = (squares - (sum * sum) / count) / count ** 2;
    if (2 * cell <= means.length && error <= bestError) [best, bestError] = [cell, error];
  }
  return Math.ceil(1.25 * best * rowsPerCell);
}
