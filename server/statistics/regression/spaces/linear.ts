import { weightedSum } from '../../numerics/dense';
import type { Span } from '../../numerics/span';
import { summarise } from '../../numerics/summary';
import { countRows, type Design, isConstant, rowsOf, spansOf, spreadRows } from '../design';
import { laggedMoments } from '../lagged-moments';
import type { RidgePath } from '../ridge';
import type { FeatureMap, Solution, Space, TargetSums } from '../space';

export interface LinearSpace extends Space {
  /** In the data's units, with the intercept for a target that was taken about 0. */
  coefficients(solution: Solution): { intercept: number; slopes: number[] };
  /** The sums of a target over each of `count` batches of rows. */
  targetSums(inputs: Float64Array[], target: Float64Array, batchOf: Int32Array, count: number): TargetSums[];
  /** Sums whose solution has a column of the inverse Gram matrix as its slopes. */
  unitSums(input: number): TargetSums;
}

export const varyingInputs = ({ inputs }: Design): number =>
  inputs.filter((each) => !isConstant(each)).length;

/** It takes half a degree of freedom from a direction that holds no more than this share of an input's variance. */
const COLLINEAR_PENALTY = 1e-9;

/** Whether none of this many varying inputs is a combination of the others. */
export function determinesLeastSquares(path: RidgePath, inputs: number): boolean {
  return (
    path.solve(COLLINEAR_PENALTY) !== null && path.describe(COLLINEAR_PENALTY).degreesOfFreedom > inputs + 0.5
  );
}

/** The shifts and scales come from this many rows. */
const ROWS_FOR_SCALES = 1000;

/** They only keep the sums accurate: the solver standardises again on each fold's own training rows. */
function shiftsAndScales(design: Design): { shifts: number[]; scales: number[] } {
  const rows = spreadRows([{ start: 0, end: design.target.length }], ROWS_FOR_SCALES);
  const columns = design.inputs.map((values, j) => design.onGrid?.terms[j].values ?? values);
  // The lags of a column take those of the first, so that they stay lags of each other.
  const distinct = [...new Set(columns)];
  const firstLags = distinct.map((column) => design.inputs[columns.indexOf(column)]);
  const sample = rowsOf({ inputs: firstLags, target: design.target }, rows).inputs;
  const summaryOf = new Map(distinct.map((column, k) => [column, summarise(sample[k])]));
  return {
    shifts: columns.map((column) => summaryOf.get(column)!.mean),
    scales: columns.map((column) => 1 / (summaryOf.get(column)!.sd || 1)),
  };
}

/** Where these rows lie on the time grid. */
function positionsOf(rows: Span[], positions: Int32Array): Span[] {
  const taken = new Int32Array(countRows(rows));
  let count = 0;
  for (const { start, end } of rows) {
    taken.set(positions.subarray(start, end), count);
    count += end - start;
  }
  return spansOf(taken.sort());
}

function sumOfProducts(
  values: Float64Array,
  shift: number,
  target: Float64Array,
  start: number,
  end: number,
): number {
  let sum = 0;
  for (let row = start; row < end; row++) sum += (values[row] - shift) * target[row];
  return sum;
}

/** Linear functions, with J² the squared norm of the standardised coefficients. */
export function linearSpace(design: Design): LinearSpace {
  const size = design.inputs.length;
  const { shifts, scales } = shiftsAndScales(design);
  const slopesOf = (weights: Float64Array): number[] => scales.map((scale, j) => weights[j] * scale);

  const map: FeatureMap = {
    penalty: 'standardised',
    moments({ inputs, target, onGrid }, spans, centre) {
      const terms = onGrid?.terms ?? [...inputs, target].map((values) => ({ values, lag: 0 }));
      const features = terms.map(({ values, lag }, j) =>
        j < size
          ? { values, lag, shift: shifts[j], scale: scales[j] }
          : { values, lag, shift: centre, scale: 1 },
      );
      return laggedMoments(features, onGrid ? positionsOf(spans, onGrid.positions) : spans);
    },
    predict({ weights, free }, inputs, span, into) {
      const sums = weightedSum(inputs, slopesOf(weights), span, shifts);
      for (let k = 0; k < sums.length; k++) into[span.start + k] = free[0] + sums[k];
    },
  };
  return {
    model: 'linear',
    label: 'Linear ridge',
    capacity: 0,
    featuresFrom: () => map,
    sharesFeatures: true,
    grid: { from: -6, to: 2, lowest: -12, highest: 8 },
    lambdaUnit: 1,
    coefficients({ weights, free }) {
      const slopes = slopesOf(weights);
      return { intercept: slopes.reduce((sum, slope, j) => sum - slope * shifts[j], free[0]), slopes };
    },
    targetSums(inputs, target, batchOf, count) {
      const sums = Array.from({ length: count }, () => ({ penalised: new Float64Array(size), free: [0] }));
      for (let start = 0, end = 0; start < target.length; start = end) {
        const { penalised, free } = sums[batchOf[start]];
        for (; end < target.length && batchOf[end] === batchOf[start]; end++) free[0] += target[end];
        for (let j = 0; j < size; j++)
          penalised[j] += scales[j] * sumOfProducts(inputs[j], shifts[j], target, start, end);
      }
      return sums;
    },
    unitSums: (input) => ({
      penalised: Float64Array.from(scales, (scale, j) => (j === input ? scale : 0)),
      free: [0],
    }),
  };
}
