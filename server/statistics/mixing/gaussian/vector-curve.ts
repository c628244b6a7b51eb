import { CholeskyDecomposition, inverse, Matrix, SingularValueDecomposition } from 'ml-matrix';
import { risingPowers } from '../../numerics/matrix-powers';
import { bicPenalty, strongest } from '../candidate';
import { type Curve, tabulateCurve } from '../curve';
import type { Centred } from './burg';
import { gaussianBeta } from './total-variation';

const MAX_ORDER = 6;
const MAX_STATE = 48;
/** Keeps columns that are copies of each other from making the covariance singular. */
const JITTER = 1e-6;

/** Entry (i, j) at lag k is the correlation of column i with column j k rows earlier. */
function crossCorrelations(columns: Centred[], maxLag: number): Matrix[] {
  const correlate = (later: Centred, earlier: Centred, lag: number): number => {
    let products = 0;
    let pairs = 0;
    for (const { start, end } of later.runs) {
      for (let t = start + lag; t < end; t++) {
        products += later.values[t] * earlier.values[t - lag];
        if (later.present?.[t] !== 0 && earlier.present?.[t - lag] !== 0) pairs++;
      }
    }
    // Dividing by the rows that had a partner at lag 0 keeps the matrices positive definite.
    return products / Math.max(1, pairs + lag);
  };
  return Array.from(
    { length: maxLag + 1 },
    (_, lag) => new Matrix(columns.map((later) => columns.map((earlier) => correlate(later, earlier, lag)))),
  );
}

/** Covariance of the `order` rows ending at t + shift with those ending at t, latest first. */
function stacked(gamma: Matrix[], order: number, shift: number): Matrix {
  const width = gamma[0].rows;
  const result = new Matrix(order * width, order * width);
  for (let i = 0; i < order; i++) {
    for (let j = 0; j < order; j++) {
      const lag = shift + j - i;
      result.setSubMatrix(lag >= 0 ? gamma[lag] : gamma[-lag].transpose(), i * width, j * width);
    }
  }
  return result;
}

/** The β curve of the best vector autoregression of several columns' scores, or null if none beats independence. */
export function vectorCurve(columns: Centred[]): Curve | null {
  const width = columns.length;
  const n = Math.min(...columns.map((column) => column.n));
  const maxOrder = Math.max(1, Math.min(MAX_ORDER, Math.floor(MAX_STATE / width)));
  const gamma = crossCorrelations(columns, maxOrder);
  gamma[0] = gamma[0].clone().add(gamma[0].transpose()).mul(0.5).add(Matrix.eye(width).mul(JITTER));

  const root = (order: number): Matrix | null => {
    const factor = new CholeskyDecomposition(stacked(gamma, order, 0));
    return factor.isPositiveDefinite() ? factor.lowerTriangularMatrix : null;
  };
  // The last block of the Cholesky factor's diagonal holds what the other rows leave unpredicted.
  const logSpread = (factor: Matrix): number =>
    factor
      .diag()
      .slice(-width)
      .reduce((sum, d) => sum + Math.log(d), 0);
  const fits = [{ order: 0, evidence: 0 }];
  for (let order = 1; order <= maxOrder; order++) {
    const factor = root(order + 1);
    if (!factor) break;
    fits.push({
      order,
      evidence: n * (logSpread(root(1)!) - logSpread(factor)) - bicPenalty(order * width * width, n),
    });
  }
  const { order } = strongest(fits);
  if (order === 0) return null;

  // In whitened coordinates, the singular values of the companion's powers are the canonical correlations.
  const whiten = inverse(root(order)!);
  const step = whiten.mmul(stacked(gamma, order, 1)).mmul(whiten.transpose());
  const ahead = risingPowers(step.mpow(order - 1), step, (a, b) => a.mmul(b));
  return tabulateCurve((lag) => {
    const options = { computeLeftSingularVectors: false, computeRightSingularVectors: false };
    return gaussianBeta(new SingularValueDecomposition(ahead(lag), options).diagonal);
  }, n);
}
