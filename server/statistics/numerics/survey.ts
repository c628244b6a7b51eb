// Passes that each column gets once or twice. In JavaScript they would be over before they were compiled.
import compiled from './compiled/survey';
import { workspaceOf } from './webassembly';

/** assembly/survey.ts documents these. */
interface SurveyExports {
  addExtent(values: number, pairs: number, totals: number, excluded: number): void;
  addSteps(values: number, pairs: number, totals: number, excluded: number): void;
}

const withWorkspace = workspaceOf<SurveyExports>(compiled);
/** So many values stay in the processor's cache. */
const STRETCH = 2 ** 13;

function totalsOf(
  values: Float64Array,
  pass: keyof SurveyExports,
  start: number[],
  excluded = NaN,
): number[] {
  return withWorkspace(Float64Array.BYTES_PER_ELEMENT * STRETCH, ({ exports, allocate }) => {
    const totals = allocate(Float64Array, start.length);
    const room = allocate(Float64Array, Math.min(STRETCH, values.length) + 1);
    totals.set(start);
    for (let from = 0; from < values.length; from += STRETCH) {
      const stretch = values.subarray(from, from + STRETCH);
      room.set(stretch);
      room[stretch.length] = NaN;
      exports[pass](room.byteOffset, Math.ceil(stretch.length / 2), totals.byteOffset, excluded);
    }
    return start.map((_, k) => totals[k]);
  });
}

export interface Survey {
  count: number;
  sum: number;
  min: number;
  max: number;
  /** All are whole numbers. */
  whole: boolean;
}

/** Of the values that are neither NaN nor `excluded`. */
export function surveyOf(values: Float64Array, excluded?: number): Survey {
  const [count, sum, min, max, fractions] = totalsOf(
    values,
    'addExtent',
    [0, 0, Infinity, -Infinity, 0],
    excluded,
  );
  return { count, sum, min, max, whole: fractions === 0 };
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
