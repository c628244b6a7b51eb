import type { Note } from '../../../contract/reports/notes';
import { quotedList } from '../../quoted';
import type { Cell } from '../../source';
import { sharedArray } from '../../table';
import type { RawColumn } from '../raw';

/** How a format stores a column. `unit` is what one stored step is worth: milliseconds, for times and clocks. */
export interface StoredType {
  kind: 'numbers' | 'times' | 'clocks' | 'booleans' | 'text';
  unit?: number;
}

/** NumPy's "not a time", which is the lowest 64-bit integer. */
const NOT_A_TIME = -(2 ** 63);

export function emptyColumn(name: string, { kind }: StoredType, rows: number): RawColumn {
  if (kind === 'text') return { name, kind: 'cells', values: new Array<Cell>(rows) };
  const values = sharedArray(Float64Array, rows);
  return kind === 'booleans'
    ? { name, kind: 'codes', values, labels: ['False', 'True'] }
    : { name, kind, values };
}

function copyNumbers(stored: ArrayLike<unknown>, into: Float64Array): void {
  if (stored instanceof BigInt64Array) {
    // Ten times as fast as making a BigInt of each.
    const halves = new Int32Array(stored.buffer, stored.byteOffset, 2 * into.length);
    for (let i = 0; i < into.length; i++) into[i] = halves[2 * i + 1] * 2 ** 32 + (halves[2 * i] >>> 0);
  } else if (stored instanceof Float64Array) into.set(stored.subarray(0, into.length));
  else for (let i = 0; i < into.length; i++) into[i] = Number(stored[i] ?? NaN);
}

/** Keeps whole microseconds, which a double holds exactly, so that even times stay evenly spaced. */
function toMilliseconds(values: Float64Array, unit: number): void {
  for (let i = 0; i < values.length; i++) {
    const stored = values[i];
    if (stored === NOT_A_TIME) values[i] = NaN;
    else values[i] = unit >= 1 ? stored * unit : Math.round(stored * (unit * 1000)) / 1000;
  }
}

/** Writes a library's values into the column from `start` on, as far as there is room. Null is missing. */
export function fillColumn(
  column: RawColumn,
  { unit }: StoredType,
  stored: ArrayLike<unknown>,
  start = 0,
): void {
  const count = Math.max(0, Math.min(stored.length, column.values.length - start));
  if (column.kind === 'cells') {
    const cells = column.values as Cell[];
    for (let i = 0; i < count; i++) cells[start + i] = stored[i]?.toString();
    return;
  }
  const part = column.values.subarray(start, start + count);
  copyNumbers(stored, part);
  if (unit !== undefined) toMilliseconds(part, unit);
}

export function leftOutNotes(names: string[]): Note[] {
  return names.length
    ? [{ message: `Left out, as they do not hold one number, time or label a row: ${quotedList(names)}.` }]
    : [];
}

/** Puts the index that pandas stored after the columns before them, as its CSV does. An index without a name gets none. */
export function withPandasIndexFirst<Field extends { name: string }>(
  fields: Field[],
  pandasMetadata = '{}',
): (Field & { title: string })[] {
  const index: unknown[] = JSON.parse(pandasMetadata).index_columns ?? [];
  const isIndex = ({ name }: Field): number => Number(index.includes(name));
  return fields
    .toSorted((a, b) => isIndex(b) - isIndex(a))
    .map((field) => ({ ...field, title: field.name.replace(/^__index_level_\d+__$/, '') }));
}
