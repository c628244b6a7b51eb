import compiled from '../numerics/compiled/structure';
import { workspaceOf } from '../numerics/webassembly';

/** The functions of numerics/assembly/structure.ts. */
type Loop =
  | 'despike'
  | 'fence'
  | 'magnitudes'
  | 'bridge'
  | 'findPeaks'
  | 'prewhiten'
  | 'taper'
  | 'demodulate'
  | 'fitHarmonics'
  | 'highPass'
  | 'wavesAlong'
  | 'amplitudeNoise'
  | 'smoothingErrors'
  | 'sumChanges'
  | 'cosineTransform'
  | 'inverseTransform'
  | 'stepScores';

/** A loop's parameters, in its order. Results and scratch space are given by their lengths, and start as zeros. */
interface Parameters {
  inputs: (Float64Array | Int32Array | number)[];
  results: number[];
  scratch?: number[];
}

const withWorkspace = workspaceOf<Record<Loop, (...parameters: number[]) => void>>(compiled);

/** Before each array: room for its length, and for the workspace's alignment. */
const HEADER_BYTES = 64;

/** Runs a loop on copies of the inputs, and gives its results. */
export function runLoop(loop: Loop, { inputs, results, scratch = [] }: Parameters): Float64Array[] {
  const lengths = [
    ...inputs.map((input) => (typeof input === 'number' ? 0 : input.length)),
    ...results,
    ...scratch,
  ];
  const bytes = lengths.reduce((sum, length) => sum + 8 * length + 2 * HEADER_BYTES, 0);
  return withWorkspace(bytes, ({ exports, allocate }) => {
    const vector = (length: number, integers = false): Float64Array | Int32Array => {
      const header = allocate(Int32Array, HEADER_BYTES / 4);
      header[header.length - 1] = length;
      return integers ? allocate(Int32Array, length) : allocate(Float64Array, length);
    };
    const given = inputs.map((input) => {
      if (typeof input === 'number') return input;
      const copy = vector(input.length, input instanceof Int32Array);
      copy.set(input);
      return copy.byteOffset;
    });
    const written = [...results, ...scratch].map((length) => vector(length) as Float64Array);
    exports[loop](...given, ...written.map(({ byteOffset }) => byteOffset));
    return written.slice(0, results.length).map((result) => result.slice());
  });
}

/** Runs a loop that gives one number for each of the values. */
export const mapped = (loop: Loop, values: Float64Array, ...numbers: number[]): Float64Array =>
  runLoop(loop, { inputs: [values, ...numbers], results: [values.length] })[0];
