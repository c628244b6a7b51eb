import type { Banded } from '../numerics/banded';
import { copyOf } from '../numerics/small-arrays';
import type { Span } from '../numerics/span';
import type { Design } from './design';

/** Sums of products over some rows. Sums over disjoint rows add up, so folds need no second pass. */
export interface Moments {
  /** Of the penalised features with each other. */
  gram: Banded;
  /** Of each free feature, and last of the target, with the penalised features. The first free feature is 1. */
  cross: Float64Array[];
  /** Of the free features and the target with each other. */
  freeGram: number[][];
}

export interface Solution {
  weights: Float64Array;
  free: number[];
}

/** The sums of products of some target with the penalised features and with the free ones. */
export interface TargetSums {
  penalised: Float64Array;
  free: number[];
}

export interface FeatureMap {
  /** A kernel's length along each input, in its standard deviations. */
  lengths?: number[];
  /** J² as a quadratic form in the weights: their squared norm, that of the standardised ones, or a banded one. */
  penalty: 'norm' | 'standardised' | Banded;
  /** With the target taken about `centre`. */
  moments(design: Design, spans: Span[], centre: number): Moments;
  /** Writes f(x) − centre, unclipped, at the span's rows. */
  predict(solution: Solution, inputs: Float64Array[], span: Span, into: Float64Array): void;
}

export type Model = 'linear' | 'spline' | 'kernel';

/** A space of functions with a penalty. */
export interface Space {
  model: Model;
  label: string;
  /** α in assumption A2 of Farahmand and Szepesvári. */
  capacity: number;
  /** The features that these rows' inputs give rise to. */
  featuresFrom(spans: Span[]): FeatureMap;
  /** One set of features serves all folds, whose moments are then sums over parts. Otherwise each learns its own. */
  sharesFeatures: boolean;
  /** Powers of ten of λ: the grid to start with, and how far it may widen. */
  grid: { from: number; to: number; lowest: number; highest: number };
  /** λ in the data's units is the solver's λ times this. */
  lambdaUnit: number;
}

function addInto(totals: Float64Array, terms: Float64Array, sign: number): void {
  for (let i = 0; i < totals.length; i++) totals[i] += sign * terms[i];
}

/** With the sign −1, the first less the others. */
export function sumOfMoments([first, ...others]: Moments[], sign: 1 | -1 = 1): Moments {
  const gram = { ...first.gram, entries: copyOf(first.gram.entries) };
  const cross = first.cross.map(copyOf);
  for (const other of others) {
    addInto(gram.entries, other.gram.entries, sign);
    cross.forEach((totals, i) => addInto(totals, other.cross[i], sign));
  }
  const freeGram = first.freeGram.map((row, i) =>
    row.map((value, j) => others.reduce((total, other) => total + sign * other.freeGram[i][j], value)),
  );
  return { gram, cross, freeGram };
}

export const rowCount = ({ freeGram }: Moments): number => freeGram[0][0];
