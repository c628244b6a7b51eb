import compiled from './compiled/fourier';
import { workspaceOf } from './webassembly';

/** The functions of assembly/fourier.ts, which documents them. */
interface FourierExports {
  fillTwiddles(twiddles: number, size: number): void;
  transform(values: number, size: number, twiddles: number): void;
  reorder(values: number, size: number): void;
  addSpectra(total: number, current: number, previous: number, size: number): void;
}

/** The same functions on complex arrays of one size: the real parts, then the imaginary parts. */
export interface Fourier {
  transform(values: Float64Array): void;
  reorder(values: Float64Array): void;
  addSpectra(total: Float64Array, current: Float64Array, previous: Float64Array): void;
}

const withWorkspace = workspaceOf<FourierExports>(compiled);
/** Computing the twiddle factors costs as much as a transform, so those of the usual sizes are kept. */
const keptTwiddles = new Map<number, Float64Array>();
const LARGEST_KEPT = 2 ** 17;

/** Lends `work` the transform of this size, a power of two from 4 on, and `count` zeroed complex arrays. */
export function withFourier<T>(
  size: number,
  count: number,
  work: (fourier: Fourier, arrays: Float64Array[]) => T,
): T {
  return withWorkspace(16 * size * (count + 1), ({ exports, allocate }) => {
    const twiddles = allocate(Float64Array, 2 * size);
    const kept = keptTwiddles.get(size);
    if (kept) twiddles.set(kept);
    else exports.fillTwiddles(twiddles.byteOffset, size);
    if (!kept && size <= LARGEST_KEPT) keptTwiddles.set(size, twiddles.slice());
    const fourier: Fourier = {
      transform: (values) => exports.transform(values.byteOffset, size, twiddles.byteOffset),
      reorder: (values) => exports.reorder(values.byteOffset, size),
      addSpectra: (total, current, previous) =>
        exports.addSpectra(total.byteOffset, current.byteOffset, previous.byteOffset, size),
    };
    return work(
      fourier,
      Array.from({ length: count }, () => allocate(Float64Array, 2 * size)),
    );
  });
}

/** Lends `read` the transform of the values, padded with zeros. */
function withSpectrum<T>(
  values: Float64Array,
  size: number,
  read: (real: Float64Array, imaginary: Float64Array) => T,
): T {
  return withFourier(size, 1, ({ transform, reorder }, [spectrum]) => {
    spectrum.set(values);
    transform(spectrum);
    reorder(spectrum);
    return read(spectrum.subarray(0, size), spectrum.subarray(size));
  });
}

/** Real and imaginary parts in turn, at the frequencies 0 to half the size, which is a power of two. */
export function realTransform(values: Float64Array): Float64Array {
  return withSpectrum(values, values.length, (real, imaginary) => {
    const output = new Float64Array(values.length + 2);
    for (let j = 0; 2 * j < output.length; j++) {
      output[2 * j] = real[j];
      output[2 * j + 1] = imaginary[j];
    }
    return output;
  });
}

/** Squared magnitudes at the frequencies 0 to size/2, of the values padded with zeros. */
export function powerSpectrum(values: Float64Array, size: number): Float64Array {
  return withSpectrum(values, size, (real, imaginary) => {
    const power = new Float64Array(size / 2 + 1);
    for (let j = 0; j < power.length; j++) power[j] = real[j] * real[j] + imaginary[j] * imaginary[j];
    return power;
  });
}
