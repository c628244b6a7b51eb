import type { Span } from '../../numerics/span';
import { summarise } from '../../numerics/summary';
import { type Design, extentOver, spreadRows } from '../design';
import type { FeatureMap, Moments, Space } from '../space';
import { addProducts, type Cubic, curvaturePenalty, type Piece, splinePieces } from './b-splines';

/** Up to `exact` different inputs, each is a knot, which gives the smoothing spline itself. */
const KNOTS = { exact: 2000, otherwise: 500, sampled: 5000 };
/** As shares of the range. Closer knots add more rounding error than detail, and the more so the more there are. */
const CLOSEST = { aKnot: 1e-7, most: 1e-4 };
const LOOKUP_CELLS = 4096;

function knotsFrom(x: Float64Array, spans: Span[], unit: (value: number) => number): number[] {
  const { min, max } = extentOver(x, spans);
  const sorted = new Float64Array(spreadRows(spans, KNOTS.sampled).map((row) => x[row])).sort();
  const distinct = sorted.filter((value, i) => value !== sorted[i - 1]);
  const exact = distinct.length <= KNOTS.exact;
  const stride = exact ? 1 : Math.ceil(distinct.length / KNOTS.otherwise);
  const closest = Math.min(CLOSEST.most, CLOSEST.aKnot * distinct.length) * (unit(max) - unit(min) || 1);
  const knots = [unit(min)];
  const last = Math.max(unit(max), unit(min) + closest);
  for (let i = 0; i < distinct.length; i += stride) {
    const knot = unit(distinct[i]);
    if (knot > knots.at(-1)! + closest && knot < last - closest) knots.push(knot);
  }
  return [...knots, last];
}

/** Σu⁰ to Σu⁶, then Σy·u⁰ to Σy·u³, then Σy², for each piece. */
const SUMS = 12;

function momentsFromSums(pieces: Piece[], size: number, sums: Float64Array): Moments {
  const gram = { size, width: 4, entries: new Float64Array(4 * size) };
  const cross = [0, 1, 2].map(() => new Float64Array(size));
  const freeGram = cross.map(() => [0, 0, 0]);
  pieces.forEach((piece, index) => {
    const at = index * SUMS;
    if (sums[at] === 0) return;
    const product = (f: Cubic, g: Cubic): number => {
      let sum = 0;
      for (let i = 0; i < 4; i++) for (let j = 0; j < 4; j++) sum += f[i] * g[j] * sums[at + i + j];
      return sum;
    };
    const withTarget = (f: Cubic): number =>
      f[0] * sums[at + 7] + f[1] * sums[at + 8] + f[2] * sums[at + 9] + f[3] * sums[at + 10];
    const line = [
      [1, 0, 0, 0],
      [piece.origin, piece.length, 0, 0],
    ];
    addProducts(gram, piece, product);
    piece.splines.forEach((spline, a) => {
      const row = piece.first + a - 1;
      if (row < 0 || row >= size) return;
      for (const [i, free] of line.entries()) cross[i][row] += product(spline, free);
      cross[2][row] += withTarget(spline);
    });
    line.forEach((free, i) => {
      for (const [j, other] of line.entries()) freeGram[i][j] += product(free, other);
      freeGram[i][2] += withTarget(free);
      freeGram[2][i] = freeGram[i][2];
    });
    freeGram[2][2] += sums[at + 11];
  });
  return { gram, cross, freeGram };
}

function splineMap(knots: number[], min: number, range: number): FeatureMap {
  const pieces = splinePieces(knots);
  const origins = Float64Array.from(pieces, ({ origin }) => origin);
  const rates = Float64Array.from(pieces, ({ length }) => 1 / length);
  const ends = Float64Array.from([...knots, Infinity]);
  const lookup = new Int32Array(LOOKUP_CELLS + 1);
  for (let cell = 1, piece = 0; cell <= LOOKUP_CELLS; cell++) {
    while (ends[piece] <= cell / LOOKUP_CELLS) piece++;
    lookup[cell] = piece;
  }
  const pieceOf = (x: number): number => {
    let piece = lookup[x < 0 ? 0 : x > 1 ? LOOKUP_CELLS : (x * LOOKUP_CELLS) | 0];
    while (ends[piece] <= x) piece++;
    return piece;
  };
  let latest: { weights: Float64Array; cubics: Cubic[] } | undefined;

  return {
    penalty: curvaturePenalty(pieces, knots.length),
    moments({ inputs: [values], target }, spans, centre) {
      const sums = new Float64Array(SUMS * pieces.length);
      for (const { start, end } of spans) {
        for (let row = start; row < end; row++) {
          const x = (values[row] - min) / range;
          const piece = pieceOf(x);
          const u = (x - origins[piece]) * rates[piece];
          const y = target[row] - centre;
          const at = piece * SUMS;
          const square = u * u;
          const cube = square * u;
          sums[at] += 1;
          sums[at + 1] += u;
          sums[at + 2] += square;
          sums[at + 3] += cube;
          sums[at + 4] += cube * u;
          sums[at + 5] += cube * square;
          sums[at + 6] += cube * cube;
          sums[at + 7] += y;
          sums[at + 8] += y * u;
          sums[at + 9] += y * square;
          sums[at + 10] += y * cube;
          sums[at + 11] += y * y;
        }
      }
      return momentsFromSums(pieces, knots.length, sums);
    },
    predict({ weights, free }, [values], { start, end }, into) {
      if (latest?.weights !== weights) {
        const cubicOf = ({ first, splines }: Piece): Cubic =>
          [0, 1, 2, 3].map((power) =>
            splines.reduce((sum, spline, a) => sum + spline[power] * (weights[first + a - 1] ?? 0), 0),
          );
        latest = { weights, cubics: pieces.map(cubicOf) };
      }
      for (let row = start; row < end; row++) {
        const x = (values[row] - min) / range;
        const piece = pieceOf(x);
        const u = (x - origins[piece]) * rates[piece];
        const cubic = latest.cubics[piece];
        into[row] = free[0] + free[1] * x + cubic[0] + u * (cubic[1] + u * (cubic[2] + u * cubic[3]));
      }
    },
  };
}

/** Cubic splines in one input, with J² = ∫(f″)². The solver sees the input scaled to [0, 1], which changes no fit. */
export function splineSpace({ inputs: [x] }: Design): Space {
  const { min, max } = summarise(x);
  const range = max - min || 1;
  return {
    model: 'spline',
    label: 'Smoothing spline',
    capacity: 1 / 4,
    featuresFrom: (spans) =>
      splineMap(
        knotsFrom(x, spans, (value) => (value - min) / range),
        min,
        range,
      ),
    sharesFeatures: false,
    grid: { from: -11, to: 0, lowest: -18, highest: 4 },
    lambdaUnit: range ** 3,
  };
}
