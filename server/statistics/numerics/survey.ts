// Single passes over a series. In JavaScript most would be over before they were compiled.
import compiled from './compiled/survey';
import { workspaceOf } from './webassembly';

/** The functions of assembly/survey.ts, which documents them. */
type Pass = 'addExtent' | 'addDeviations' | 'addSteps';

const withWorkspace = workspaceOf<Record<Pass, (...parameters: number[]) => void>>(compiled);
/** So many values stay in the processor's cache. */
const STRETCH = 2 ** 13;

function totalsOf(values: Float64Array, pass: Pass, start: number[], ...parameters: number[]): number[] {
  return withWorkspace(Float64Array.BYTES_PER_ELEMENT * STRETCH, ({ exports, allocate }) => {
    const totals = allocate(Float64Array, start.length);
    const room = allocate(Float64Array, Math.min(STRETCH, values.length) + 1);
    totals.set(start);
    for (let from = 0; from < values.length; from += STRETCH) {
      const stretch = values.subarray(from, from + STRETCH);
      room.set(stretch);
      room[stretch.length] = NaN;
      exports[pass](room.byteOffset, Math.ceil(stretch.length / 2), totals.byteOffset, ...parameters);
    }
    return start.map((_, k) => totals[k]);
  });
}

export interface Extent {
  count: number;
  sum: number;
  min: number;
  max: number;
  /** All are whole numbers. */
  whole: boolean;
}

/** Of the values that are neither NaN nor `excluded`. */
export function extentOf(values: Float64Array, excluded = NaN): Extent {
  const [count, sum, min, max, fractions] = totalsOf(
    values,
    'addExtent',
    [0, 0, Infinity, -Infinity, 0],
    excluded,
  );
  return { count, sum, min, max, whole: fractions === 0 };
}

/** The sums of (value − origin)·scale and of its square, over the values that are not NaN. */
export function sumsAbout(
  values: Float64Array,
  origin: number,
  scale: number,
): { sum: number; squares: number } {
  const [sum, squares] = totalsOf(values, 'addDeviations', [0, 0], origin, scale);
  return { sum, squares };
}

export interface Directions {
  rises: number;
  falls: number;
  stays: number;
  leastStep: number;
  greatestStep: number;
}

/** How often a value is above, below or equal to the last one that was not NaN. */
export function directions(values: Float64Array): Directions {
  const [rises, falls, stays, leastStep, greatestStep] = totalsOf(values, 'addSteps', [
    0,
    0,
    0,
    Infinity,
    -Infinity,
    NaN,
  ]);
  return { rises, falls, stays, leastStep, greatestStep };
}
