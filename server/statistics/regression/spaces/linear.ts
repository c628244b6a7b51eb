import { padded, withDenseArrays } from '../../numerics/dense';
import { summarise } from '../../numerics/summary';
import { type Design, rowsOf, spreadRows } from '../design';
import type { FeatureMap, Solution, Space } from '../space';
import { CHUNK, copyChunk, forEachChunk, momentsFromGram } from './dense-moments';

export interface LinearSpace extends Space {
  /** In the data's units, with the intercept for a target that was taken about 0. */
  coefficients(solution: Solution): { intercept: number; slopes: number[] };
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
  };
}
