import compiled from '../numerics/compiled/structure';
import { workspaceOf } from '../numerics/webassembly';

/** The functions of numerics/assembly/structure/, file by file. */
type Loop = SpikeLoop | PeriodogramLoop | HarmonicLoop | AmplitudeLoop | CosineLoop;
type SpikeLoop = 'despike' | 'fence' | 'magnitudes';
type PeriodogramLoop = 'bridge' | 'findPeaks' | 'prewhiten' | 'taper';
type HarmonicLoop = 'demodulate' | 'fitHarmonics' | 'highPass' | 'wavesAlong';
type AmplitudeLoop = 'amplitudeNoise' | 'smoothingErrors' | 'sumChanges';
type CosineLoop = 'cosineTransform' | 'inverseTransform' | 'stepScores';

/** A loop's parameters, in its order. Results and scratch space are given by their lengths, and start as zeros. */
interface LoopCall {
  inputs: (Float64Array | Int32Array | number)[];
  results: number[];
  scratch?: number[];
}

const withWorkspace = workspaceOf<Record<Loop, (...parameters: number[]) => void>>(compiled);

/** Bytes before each array, which end with its length, and more than the workspace's alignment can add after it. */
const MARGIN = { header: 16, alignment: 64 };

/** Runs a loop on copies of the inputs, and gives its results. */
export function runLoop(loop: Loop, { inputs, results, scratch = [] }: LoopCall): Float64Array[] {
  const lengths = [
    ...inputs.map((input) => (typeof input === 'number' ? 0 : input.length)),
    ...results,
    ...scratch,
  ];
  const bytes = lengths.reduce((sum, length) => sum + 8 * length + MARGIN.header + MARGIN.alignment, 0);
  return withWorkspace(bytes, ({ exports, allocate }) => {
    const room = (length: number): { buffer: ArrayBuffer; address: number } => {
      const words = allocate(Int32Array, MARGIN.header / 4 + 2 * length);
      words[MARGIN.header / 4 - 1] = length;
      return { buffer: words.buffer, address: words.byteOffset + MARGIN.header };
    };
    const given = inputs.map((input) => {
      if (typeof input === 'number') return input;
      const { buffer, address } = room(input.length);
      const copy =
        input instanceof Int32Array ? new Int32Array(buffer, address) : new Float64Array(buffer, address);
      copy.set(input);
      return address;
    });
    const written = [...results, ...scratch].map(room);
    exports[loop](...given, ...written.map(({ address }) => address));
    return results.map((length, k) =>
      new Float64Array(written[k].buffer, written[k].address, length).slice(),
    );
  });
}

/** Runs a loop that gives one number for each of the values. */
export const mapped = (loop: Loop, values: Float64Array, ...numbers: number[]): Float64Array =>
  runLoop(loop, { inputs: [values, ...numbers], results: [values.length] })[0];
