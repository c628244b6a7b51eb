import type { Banded } from '../../numerics/banded';

/** Coefficients of 1, u, u² and u³. */
export type Cubic = number[];

/** The cubic B-splines numbered `first` to `first` + 3 on one stretch, as polynomials in u = (x − origin)/length. */
export interface Piece {
  origin: number;
  length: number;
  first: number;
  splines: Cubic[];
}

/** De Boor's recurrence, carried out on polynomials. */
function pieceAt(knots: number[], index: number): Piece {
  const knot = (i: number): number => knots[Math.max(0, Math.min(knots.length - 1, i))];
  const origin = knots[index];
  const length = knots[index + 1] - knots[index];
  let splines: Cubic[] = [[1, 0, 0, 0]];
  for (let degree = 1; degree <= 3; degree++) {
    const higher = Array.from({ length: degree + 1 }, () => [0, 0, 0, 0]);
    splines.forEach((lower, r) => {
      const left = knot(index + r + 1 - degree);
      const right = knot(index + r + 1);
      const start = (origin - left) / (right - left);
      const slope = length / (right - left);
      for (let power = 0; power < 4; power++) {
        const rising = start * lower[power] + (power ? slope * lower[power - 1] : 0);
        higher[r + 1][power] += rising;
        higher[r][power] += lower[power] - rising;
      }
    });
    splines = higher;
  }
  return { origin, length, first: index, splines };
}

/** One piece between each two knots, and before and after them a straight one, as a natural spline goes on. */
export function splinePieces(knots: number[]): Piece[] {
  const inner = knots.slice(1).map((_, index) => pieceAt(knots, index));
  const first = inner[0];
  const last = inner.at(-1)!;
  const before = { ...first, splines: first.splines.map(([a, b]) => [a, b, 0, 0]) };
  const after = {
    ...last,
    origin: knots.at(-1)!,
    splines: last.splines.map(([a, b, c, d]) => [a + b + c + d, b + 2 * c + 3 * d, 0, 0]),
  };
  return [before, ...inner, after];
}

/**
 * Adds `product` of each two of a piece's splines to a banded matrix. The first and the last B-spline have no
 * row in it: the free line takes their place, which keeps a heavy penalty from swamping the arithmetic.
 */
export function addProducts(
  { size, entries }: Banded,
  { first, splines }: Piece,
  product: (f: Cubic, g: Cubic) => number,
): void {
  for (let a = 0; a < 4; a++) {
    const row = first + a - 1;
    for (let b = 0; b <= a && row < size; b++)
      if (first + b > 0) entries[4 * row + a - b] += product(splines[a], splines[b]);
  }
}

/** ∫f″·g″ for each two B-splines. */
export function curvaturePenalty(pieces: Piece[], size: number): Banded {
  const penalty = { size, width: 4, entries: new Float64Array(4 * size) };
  for (const piece of pieces) {
    addProducts(
      penalty,
      piece,
      (f, g) => (4 * f[2] * g[2] + 6 * (f[2] * g[3] + f[3] * g[2]) + 12 * f[3] * g[3]) / piece.length ** 3,
    );
  }
  return penalty;
}
