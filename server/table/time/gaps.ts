// A sample of the times between neighbouring rows of a group, in rising order.
import { bisectRight, quantileSorted } from 'd3-array';
import { extentOf } from '../../statistics/numerics/survey';
import type { Axis } from './axis';

/** Gaps that are all the same need only be looked at once or twice. */
const GAPS_SAMPLED = { uneven: 20_000, even: 20 };
/** A prime stride does not keep step with weeks or hours. */
const STRIDES = [1, 11, 101, 1009];

export function sampledGaps({ values, directions }: Axis, groups: Int32Array[]): Float64Array {
  const even =
    groups[0].length === values.length &&
    directions.leastStep === directions.greatestStep &&
    directions.rises === values.length - 1;
  const judged = even ? [groups[0].subarray(0, GAPS_SAMPLED.even)] : groups;
  const stride = even
    ? 1
    : (STRIDES.find((each) => values.length <= each * GAPS_SAMPLED.uneven) ?? STRIDES.at(-1)!);
  const gaps: number[] = [];
  for (const rows of judged)
    for (let k = 1; k < rows.length; k += stride) gaps.push(values[rows[k]] - values[rows[k - 1]]);
  // NaN sorts last.
  const sorted = new Float64Array(gaps).sort();
  return sorted.subarray(0, extentOf(sorted).count);
}

export const positiveAmong = (gaps: Float64Array): Float64Array => gaps.subarray(bisectRight(gaps, 0));

export const gapQuantile = (gaps: Float64Array, probability: number): number =>
  quantileSorted(gaps as unknown as number[], probability)!;
