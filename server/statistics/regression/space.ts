import type { Banded } from '../numerics/banded';
import type { Span } from '../numerics/span';
import type { Design } from './design';

/** Sums of products over some rows. Sums over disjoint rows add up, so folds need no second pass. */
export interface Moments {
  /** Of the penalised features with each other. */
  gram: Banded;
  /** Of each free feature, and last of the target, with the penalised features. The first free feature is 1. */
  cross: Float64Array[];
  /** Of the free features and the target with each other. */
  freeGram: Float64Array[];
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

/** With the sign −1, the first less the others. */
export function sumOfMoments([first, ...others]: Moments[], sign: 1 | -1 = 1): Moments {
  const copies = (rows: Float64Array[]): Float64Array[] => rows.map((row) => row.slice());
  const sum = {
    gram: { ...first.gram, entries: first.gram.entries.slice() },
    cross: copies(first.cross),
    freeGram: copies(first.freeGram),
  };
  const arrays = ({ gram, cross, freeGram }: Moments): Float64Array[] => [
    gram.entries,
    ...cross,
    ...freeGram,
  ];
  for (const other of others) {
    const terms = arrays(other);
    arrays(sum).forEach((totals, k) => {
      const term = terms[k];
      for (let i = 0; i < totals.length; i++) totals[i] += sign * term[i];
    });
  }
  return sum;
}

export const rowCount = ({ freeGram }: Moments): number => freeGram[0][0];
