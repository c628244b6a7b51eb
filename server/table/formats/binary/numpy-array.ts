import { parse } from 'npyjs';
import { UserError } from '../../../contract/user-error';
import { MILLISECONDS } from '../../cells/dates';
import { type StoredType } from './stored-column';

export interface NumpyArray {
  shape: number[];
  /** How far apart the entries along each axis lie in `values`. */
  strides: number[];
  type: StoredType;
  values: ArrayLike<unknown>;
}

const TIME_UNITS: Record<string, number> = {
  W: MILLISECONDS.week,
  D: MILLISECONDS.day,
  h: MILLISECONDS.hour,
  m: MILLISECONDS.minute,
  s: MILLISECONDS.second,
  ms: MILLISECONDS.millisecond,
  us: MILLISECONDS.microsecond,
  ns: MILLISECONDS.nanosecond,
};
const MONTHS_IN: Record<string, number> = { Y: 12, M: 1 };

const REFUSED: Record<string, string> = {
  O: 'Python objects, which are pickled and never read. Save numbers, or text as dtype=str',
  c: 'complex numbers. Save their real and imaginary parts',
  '[': 'records. Save each field as an array of its own, with numpy.savez',
};

/** Such as '<f8' or '<M8[ns]'. The type of a record is a list instead. */
const DTYPE = /(?<='descr':\s*)(?:'([<>|])([a-zA-Z])(\d*)(?:\[(\w+)\])?'|\[)/;
const HEADER_START = 10;
const HEADER_LENGTH = 256;

function stridesOf(shape: number[], fortranOrder: boolean): number[] {
  const faster = (axis: number): number[] => (fortranOrder ? shape.slice(0, axis) : shape.slice(axis + 1));
  return shape.map((_, axis) => faster(axis).reduce((product, length) => product * length, 1));
}

function reverseEach(bytes: Uint8Array, width: number): void {
  for (let at = 0; at < bytes.length; at += width) bytes.subarray(at, at + width).reverse();
}

function textsOf(codePoints: Uint32Array, width: number): string[] {
  return Array.from({ length: codePoints.length / width }, (_, k) =>
    String.fromCodePoint(...codePoints.subarray(k * width, (k + 1) * width)).replace(/\0+$/, ''),
  );
}

function timesOf(stored: BigInt64Array, unit: string): Pick<NumpyArray, 'type' | 'values'> {
  if (!(unit in MONTHS_IN)) return { type: { kind: 'times', unit: TIME_UNITS[unit] }, values: stored };
  return {
    type: { kind: 'times' },
    values: Array.from(stored, (count) => Date.UTC(1970, MONTHS_IN[unit] * Number(count))),
  };
}

/**
 * The library reads little-endian numbers. Times, text and the other byte order are read as such numbers, by
 * changing the type in the file's header; `file` is written to.
 */
export function readArray(name: string, file: Uint8Array<ArrayBuffer>): NumpyArray {
  const header = String.fromCharCode(...file.subarray(HEADER_START, HEADER_LENGTH));
  const match = DTYPE.exec(header);
  if (!match) throw new Error('its header gives no type');
  const [written, order, letter = '[', size, unit] = match;
  const known = 'biufmU'.includes(letter) || (letter === 'M' && (unit in TIME_UNITS || unit in MONTHS_IN));
  if (!known)
    throw new UserError(
      `${name} holds ${REFUSED[letter] ?? `the NumPy type ${written}, which cannot be read`}.`,
    );

  const plain = letter === 'U' ? 'u4' : 'mM'.includes(letter) ? 'i8' : letter + size;
  new TextEncoder().encodeInto(
    `'<${plain}'`.padEnd(written.length),
    file.subarray(HEADER_START + match.index),
  );
  if (order === '>')
    reverseEach(
      file.subarray(file.indexOf('\n'.charCodeAt(0), HEADER_START + 2) + 1),
      Number(plain.slice(1)),
    );
  const { data, shape, fortranOrder } = parse(file.buffer);
  const stored = data as unknown as ArrayLike<unknown>;
  const read = (): Pick<NumpyArray, 'type' | 'values'> => {
    if (letter === 'U')
      return { type: { kind: 'text' }, values: textsOf(stored as Uint32Array, Number(size)) };
    if (letter === 'M') return timesOf(stored as BigInt64Array, unit);
    return {
      type: letter === 'm' ? { kind: 'numbers', unit: 1 } : { kind: letter === 'b' ? 'booleans' : 'numbers' },
      values: stored,
    };
  };
  const array = { shape, strides: stridesOf(shape, fortranOrder), ...read() };
  if (array.values.length < shape.reduce((product, length) => product * length, 1))
    throw new Error('it ends too early');
  return array;
}
