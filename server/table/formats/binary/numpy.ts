import { greatest, group, range, sum } from 'd3-array';
import { unzipSync } from 'fflate';
import { plural } from '../../../contract/reports/wording';
import { UserError } from '../../../contract/user-error';
import { checkCells, checkColumns } from '../../limits';
import { chosenTable } from '../other-tables';
import type { RawColumn, RawTable } from '../raw';
import { type Bytes, sliceOf } from './bytes';
import { checkUnpackedSize } from './limits';
import { type NumpyArray, readArray } from './numpy-array';
import { emptyColumn, fillColumn, leftOutNotes } from './stored-column';
import { zipEntries } from './zip';

interface Axis {
  length: number;
  stride: number;
}

/** An array with each axis in its role. One that it lacks has length 1. */
interface Arranged extends NumpyArray {
  name: string;
  chain: Axis;
  row: Axis;
  column: Axis;
}

const NO_AXIS: Axis = { length: 1, stride: 0 };

/** ArviZ puts the chains first and emcee the draws, so the draws are taken to be the longer of the first two axes. */
function arranged(name: string, array: NumpyArray, hasChains: boolean): Arranged {
  const [first, second = NO_AXIS, third = NO_AXIS] = array.shape.map((length, k) => ({
    length,
    stride: array.strides[k],
  }));
  if (!hasChains) return { ...array, name, chain: NO_AXIS, row: first, column: second };
  const drawsFirst = first.length > second.length;
  return {
    ...array,
    name,
    chain: drawsFirst ? second : first,
    row: drawsFirst ? first : second,
    column: third,
  };
}

function columnsOf({ name, type, values, shape, chain, row, column }: Arranged): RawColumn[] {
  const whole = emptyColumn(name, type, values.length);
  fillColumn(whole, type, values);
  if (shape.length === 1) return [whole];
  return range(column.length).map((j) => {
    const part = emptyColumn(
      name && column.length > 1 ? `${name}[${j}]` : name,
      type,
      chain.length * row.length,
    );
    const into = part.values as unknown as unknown[];
    for (let c = 0; c < chain.length; c++) {
      const origin = c * chain.stride + j * column.stride;
      for (let t = 0; t < row.length; t++) into[c * row.length + t] = whole.values[origin + t * row.stride];
    }
    return part;
  });
}

function chainColumn({ chain, row }: Arranged): RawColumn {
  const column = emptyColumn('chain', { kind: 'numbers' }, chain.length * row.length);
  for (let c = 0; c < chain.length; c++)
    (column.values as Float64Array).fill(c + 1, c * row.length, (c + 1) * row.length);
  return column;
}

/** Arrays with the same chains and rows make one table, which is named after the first of them. */
function tableOf(name: string, arrays: [string, NumpyArray][], wanted?: string): RawTable {
  const isTabular = ({ shape }: NumpyArray): boolean => shape.length >= 1 && shape.length <= 3;
  const leading = ({ shape }: NumpyArray): string => shape.slice(0, 2).join();
  const ofChains = new Set(
    arrays.filter(([, { shape }]) => shape.length === 3).map(([, array]) => leading(array)),
  );
  const usable = arrays
    .filter(([, array]) => isTabular(array))
    .map(([key, array]) => arranged(key, array, ofChains.has(leading(array))));
  if (usable.length === 0) throw new UserError(`${name} holds no array of one, two or three dimensions.`);
  const sets = [...group(usable, ({ chain, row }) => `${chain.length} ${row.length}`).values()];
  const tables = sets.map(([first]) => first.name);
  const chosen = chosenTable(tables, wanted);
  const members =
    sets.find(([first]) => first.name === chosen) ??
    greatest(sets, (set) => sum(set, ({ values }) => values.length))!;
  const [first] = members;
  const { chain, row } = first;
  const rows = chain.length * row.length;
  const width = sum(members, ({ column }) => column.length);
  checkColumns(width);
  checkCells(rows, width);
  const pooled = chain.length > 1;
  const message = `The first two axes were read as ${plural(chain.length, 'chain')} of ${plural(row.length, 'draw')}.`;
  return {
    name,
    origin: { format: 'NumPy', ...(sets.length > 1 && { tables, table: first.name }) },
    rows,
    columns: [...(pooled ? [chainColumn(first)] : []), ...members.flatMap(columnsOf)],
    notes: [
      ...(pooled ? [{ message }] : []),
      ...leftOutNotes(arrays.filter(([, array]) => !isTabular(array)).map(([key]) => key)),
    ],
  };
}

export async function openArray(bytes: Bytes, table?: string): Promise<RawTable> {
  checkUnpackedSize(bytes.name, bytes.size, 'whole');
  return tableOf(bytes.name, [['', readArray(bytes.name, sliceOf(bytes))]], table);
}

/** An array that cannot be read, such as pickled settings beside the data, is left out with a note. */
export async function openArchive(bytes: Bytes, table?: string): Promise<RawTable> {
  const archive = sliceOf(bytes);
  checkUnpackedSize(
    bytes.name,
    sum(zipEntries(archive), (entry) => entry.originalSize),
    'whole',
  );
  const arrays: [string, NumpyArray][] = [];
  const refusals: UserError[] = [];
  for (const [entry, file] of Object.entries(
    unzipSync(archive, { filter: ({ name }) => name.endsWith('.npy') }),
  )) {
    const key = entry.replace(/\.npy$/, '');
    try {
      arrays.push([key, readArray(`"${key}" in ${bytes.name}`, file as Uint8Array<ArrayBuffer>)]);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refusals.push(error);
    }
  }
  if (arrays.length === 0) throw refusals[0];
  const raw = tableOf(bytes.name, arrays, table);
  return { ...raw, notes: [...raw.notes!, ...refusals.map(({ message }) => ({ message }))] };
}
