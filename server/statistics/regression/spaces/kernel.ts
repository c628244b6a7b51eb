import { type DenseExports, padded, withDenseArrays } from '../../numerics/dense';
import type { Span } from '../../numerics/span';
import { standardised, summarise } from '../../numerics/summary';
import { CHUNK, forEachChunk, momentsFromGram, writeFeature } from '../dense-moments';
import { countRows, type Design, isConstant, rowsOf, spreadRows } from '../design';
import type { FeatureMap, Space } from '../space';
import type { Kernel } from './kernels';
import { chooseLandmarks } from './landmarks';

export interface KernelSettings {
  kernel: Kernel;
  /** In standard deviations of the inputs. */
  bandwidth: number;
  maxRank: number;
  /** Called now and then in long passes, so that it can cancel by throwing. */
  tick(): void;
}

/** Up to this many rows, the features reproduce the kernel matrix, and the fit is kernel ridge itself. */
export const EXACT_ROWS = 600;
/** Beyond this many rows the folds share their features, in which any one row then has next to no say. */
const SHARED_FROM_ROWS = 5000;
const TOLERANCE = { exact: 1e-13, otherwise: 1e-9 };
const CANDIDATES_A_LANDMARK = 6;

/** Nyström features L⁻¹·k(x, landmarks), whose weights' squared norm is the RKHS norm. Distances along each input count by its `relevance`. */
export function kernelMap(
  design: Design,
  spans: Span[],
  { kernel, bandwidth, maxRank, tick }: KernelSettings,
  relevance: number[],
): FeatureMap {
  const sample = rowsOf(design, spreadRows(spans, CANDIDATES_A_LANDMARK * maxRank)).inputs;
  const summaries = sample.map(summarise);
  const shifts = summaries.map(({ mean }) => mean);
  const lengths = relevance.map((scale) => bandwidth / scale);
  const scales = summaries.map(({ sd, count }, d) =>
    isConstant(sample[d]) ? 0 : kernel.stretch / (lengths[d] * sd * Math.sqrt(1 - 1 / count)),
  );
  const coordinates = sample.map((values, d) => standardised(values, { ...summaries[d], sd: 1 / scales[d] }));
  const tolerance = countRows(spans) <= maxRank ? TOLERANCE.exact : TOLERANCE.otherwise;
  const { chosen, whitener } = chooseLandmarks(coordinates, kernel, maxRank, tolerance);

  const dimensions = sample.length;
  const size = chosen.length;
  const width = padded(chosen.length);
  const stride = padded(size + 2);
  const landmarks = new Float64Array(dimensions * width);
  for (let d = 0; d < dimensions; d++)
    for (let j = 0; j < size; j++) landmarks[d * width + j] = coordinates[d][chosen[j]];

  const forValues = [dimensions * width, dimensions, CHUNK * width];
  /** Fills `values` with the kernel between each row of a chunk and each landmark. */
  const evaluate = (
    loops: DenseExports,
    [centres, point, values]: Float64Array[],
    inputs: Float64Array[],
    parts: Span[],
  ): void => {
    centres.set(landmarks);
    let out = values.byteOffset;
    tick();
    for (const { start, end } of parts) {
      for (let row = start; row < end; row++, out += 8 * width) {
        for (let d = 0; d < dimensions; d++) point[d] = (inputs[d][row] - shifts[d]) * scales[d];
        loops.radialValues(
          point.byteOffset,
          centres.byteOffset,
          out,
          dimensions,
          width,
          kernel.squared,
          kernel.linear,
          kernel.quadratic,
        );
      }
    }
  };
  const dualsOf = new WeakMap<Float64Array, Float64Array>();
  const dualWeights = (weights: Float64Array): Float64Array => {
    const duals = new Float64Array(width);
    for (let i = 0; i < size; i++)
      for (let j = 0; j <= i; j++) duals[j] += weights[i] * whitener[i * width + j];
    return duals;
  };

  return {
    lengths,
    penalty: 'norm',
    moments: ({ inputs, target }, rows, centre) =>
      withDenseArrays([...forValues, width * width, stride * CHUNK, stride * stride], (loops, arrays) => {
        const [, , values, lower, features, gram] = arrays;
        lower.set(whitener);
        forEachChunk(rows, (parts, count) => {
          evaluate(loops, arrays, inputs, parts);
          values.fill(0, count * width);
          features.fill(0);
          loops.addLowerProduct(lower.byteOffset, values.byteOffset, features.byteOffset, width, CHUNK);
          writeFeature({ values: target, lag: 0, shift: centre, scale: 1 }, parts, features, size * CHUNK);
          features.fill(1, (size + 1) * CHUNK, (size + 1) * CHUNK + count);
          loops.addGram(features.byteOffset, gram.byteOffset, stride, CHUNK, count + (count % 2));
        });
        return momentsFromGram(gram, stride, size);
      }),
    predict: ({ weights, free }, inputs, span, into) =>
      withDenseArrays([...forValues, width, CHUNK], (loops, arrays) => {
        const [, , values, duals, sums] = arrays;
        if (!dualsOf.has(weights)) dualsOf.set(weights, dualWeights(weights));
        duals.set(dualsOf.get(weights)!);
        forEachChunk([span], (parts, count) => {
          evaluate(loops, arrays, inputs, parts);
          loops.multiplyVector(values.byteOffset, duals.byteOffset, sums.byteOffset, count, width, size);
          for (let k = 0; k < count; k++) into[parts[0].start + k] = free[0] + sums[k];
        });
      }),
  };
}

/** `scalesFrom` learns each input's relevance from some rows. Without it, all inputs have the one bandwidth. */
export function kernelSpace(
  design: Design,
  settings: KernelSettings,
  scalesFrom?: (spans: Span[]) => number[],
): Space {
  const dimensions = design.inputs.length;
  const equal = design.inputs.map(() => 1);
  const width = scalesFrom
    ? 'a scale for each input'
    : `bandwidth ${Number(settings.bandwidth.toPrecision(2))}`;
  return {
    model: 'kernel',
    label: `Kernel ridge (${settings.kernel.label}, ${width})`,
    capacity: dimensions / (2 * settings.kernel.smoothness + dimensions),
    featuresFrom: (spans) => kernelMap(design, spans, settings, scalesFrom?.(spans) ?? equal),
    sharesFeatures: design.target.length > SHARED_FROM_ROWS,
    grid: { from: -7, to: 0, lowest: -12, highest: 4 },
    lambdaUnit: 1,
  };
}
