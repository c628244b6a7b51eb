import { padded, withDenseArrays } from '../../numerics/dense';
import { summarise } from '../../numerics/summary';
import { type Design, isConstant, rowsOf, spreadRows } from '../design';
import type { RidgePath } from '../ridge';
import type { FeatureMap, Solution, Space, TargetSums } from '../space';
import { CHUNK, copyChunk, forEachChunk, momentsFromGram } from './dense-moments';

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
    path.solverFor(COLLINEAR_PENALTY) !== null &&
    path.describe(COLLINEAR_PENALTY).degreesOfFreedom > inputs + 0.5
  );
}

/** Linear functions, with J² the squared norm of the standardised coefficients. */
export function linearSpace(design: Design): LinearSpace {
  const size = design.inputs.length;
  const stride = padded(size + 2);
  // These only keep the sums accurate. The solver standardises again on each fold's own training rows.
  const sample = rowsOf(design, spreadRows([{ start: 0, end: design.target.length }], 1000)).inputs.map(
    summarise,
  );
  const shifts = sample.map(({ mean }) => mean);
  const scales = sample.map(({ sd }) => 1 / (sd || 1));

  const map: FeatureMap = {
    penalty: 'standardised',
    moments: ({ inputs, target }, spans, centre) =>
      withDenseArrays([stride * CHUNK, stride * stride], (loops, [chunk, gram]) => {
        forEachChunk(spans, (parts, count) => {
          if (count < CHUNK) chunk.fill(0);
          for (let j = 0; j < size; j++) copyChunk(inputs[j], parts, shifts[j], scales[j], chunk, j * CHUNK);
          chunk.fill(1, size * CHUNK, size * CHUNK + count);
          copyChunk(target, parts, centre, 1, chunk, (size + 1) * CHUNK);
          loops.addGram(chunk.byteOffset, gram.byteOffset, stride, CHUNK);
        });
        return momentsFromGram(gram, stride, size, size);
      }),
    predict({ weights, free }, inputs, { start, end }, into) {
      into.fill(free[0], start, end);
      inputs.forEach((values, j) => {
        const slope = weights[j] * scales[j];
        const shift = shifts[j];
        for (let row = start; row < end; row++) into[row] += slope * (values[row] - shift);
      });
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
      const slopes = scales.map((scale, j) => weights[j] * scale);
      return { intercept: slopes.reduce((sum, slope, j) => sum - slope * shifts[j], free[0]), slopes };
    },
    targetSums(inputs, target, batchOf, count) {
      const sums = Array.from({ length: count }, () => ({ penalised: new Float64Array(size), free: [0] }));
      for (let row = 0; row < target.length; row++) {
        const { penalised, free } = sums[batchOf[row]];
        free[0] += target[row];
        for (let j = 0; j < size; j++) penalised[j] += (inputs[j][row] - shifts[j]) * scales[j] * target[row];
      }
      return sums;
    },
    unitSums: (input) => ({
      penalised: Float64Array.from(scales, (scale, j) => (j === input ? scale : 0)),
      free: [0],
    }),
  };
}
