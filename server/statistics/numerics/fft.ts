import compiled from './compiled/fourier';
import { workspaceOf } from './webassembly';

/** The functions of assembly/fourier.ts, which documents them. */
interface FourierLoops {
  fillTwiddles(twiddles: number, size: number): void;
  transform(values: number, size: number, twiddles: number): void;
  transformReal(values: number, size: number, twiddles: number, work: number): void;
  centre(values: number, count: number, mean: number, unit: number): void;
  squareSizes(values: number, count: number): void;
  reorder(values: number, size: number): void;
  addSpectra(total: number, current: number, previous: number, size: number): void;
}

const withWorkspace = workspaceOf<FourierLoops>(compiled);

/** Computing the twiddle factors costs as much as a transform. Those of one size begin with those of all smaller ones. */
let keptTwiddles = new Float64Array();
const LARGEST_KEPT = 2 ** 17;

/** Lends `work` the loops, the twiddle factors of this size, which is a power of two, and zeroed arrays of these lengths. */
export function withFourier<T>(
  size: number,
  lengths: number[],
  work: (loops: FourierLoops, twiddles: number, arrays: Float64Array[]) => T,
): T {
  const bytes = lengths.reduce((sum, length) => sum + 8 * length, 16 * size);
  return withWorkspace(bytes, ({ exports: loops, allocate }) => {
    const twiddles = allocate(Float64Array, 2 * size);
    if (twiddles.length <= keptTwiddles.length) twiddles.set(keptTwiddles.subarray(0, twiddles.length));
    else {
      loops.fillTwiddles(twiddles.byteOffset, size);
      if (size <= LARGEST_KEPT) keptTwiddles = twiddles.slice();
    }
    const arrays = lengths.map((length) => allocate(Float64Array, length));
    return work(loops, twiddles.byteOffset, arrays);
  });
}

/** Lends `read` the transform of the values, padded with zeros to a power of two from 8 on. */
function withSpectrum<T>(
  values: Float64Array,
  size: number,
  read: (spectrum: Float64Array, loops: FourierLoops) => T,
): T {
  return withFourier(size, [size + 2, size], (loops, twiddles, [spectrum, work]) => {
    spectrum.set(values);
    loops.transformReal(spectrum.byteOffset, size, twiddles, work.byteOffset);
    return read(spectrum, loops);
  });
}

/** Real and imaginary parts in turn, at the frequencies 0 to half the length. */
export function realTransform(values: Float64Array): Float64Array {
  return withSpectrum(values, values.length, (spectrum) => spectrum.slice());
}

/** Squared magnitudes at the frequencies 0 to size/2, of the values padded with zeros. */
export function powerSpectrum(values: Float64Array, size: number): Float64Array {
  return withSpectrum(values, size, (spectrum, loops) => {
    loops.squareSizes(spectrum.byteOffset, size / 2 + 1);
    return spectrum.slice(0, size / 2 + 1);
  });
}
