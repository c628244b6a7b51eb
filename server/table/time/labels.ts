import type { Column, FilePart } from '../table';

/** The series that each row belongs to, numbered in order of appearance. */
export interface Groups {
  /** Empty when the groups are files, walkers, or stretches in which the time starts again. */
  columns: Column[];
  of: Int32Array;
  names: string[];
  walkers?: boolean;
}

export function fileGroups(files: FilePart[]): Groups {
  const of = new Int32Array(files.at(-1)!.end);
  for (const [file, { start, end }] of files.entries()) if (file) of.fill(file, start, end);
  const names = files.map(({ name }, i) =>
    files.some((other, j) => j < i && other.name === name) ? `${name} (${i + 1})` : name,
  );
  return { columns: [], of, names };
}

/** Numbers the different keys in order of appearance. */
function numbered(keys: Float64Array): { of: Int32Array; distinct: number[] } {
  const of = new Int32Array(keys.length);
  const distinct: number[] = [];
  // Small whole keys are looked up by place, which is far quicker. Both hold one more than the key's number.
  const byPlace = new Int32Array(keys.length);
  const byKey = new Map<number, number>();
  for (let row = 0; row < keys.length; row++) {
    const key = keys[row];
    const small = key >>> 0 === key && key < byPlace.length;
    const known = small ? byPlace[key] : (byKey.get(key) ?? 0);
    if (!known) distinct.push(key);
    of[row] = (known || distinct.length) - 1;
    if (small) byPlace[key] = of[row] + 1;
    else if (!known) byKey.set(key, distinct.length);
  }
  return { of, distinct };
}

export function groupsOf(column: Column): Groups {
  const { of, distinct } = numbered(column.values);
  const names = distinct.map((value) =>
    Number.isNaN(value) ? '(none)' : (column.levels?.[value] ?? String(value)),
  );
  return { columns: [column], of, names };
}

export function crossed(first: Groups, second: Groups): Groups {
  const count = second.names.length;
  const keys = new Float64Array(first.of.length);
  for (let row = 0; row < keys.length; row++) keys[row] = first.of[row] * count + second.of[row];
  const { of, distinct } = numbered(keys);
  const names = distinct.map(
    (key) => `${first.names[Math.floor(key / count)]} / ${second.names[key % count]}`,
  );
  return { columns: [...first.columns, ...second.columns], of, names, walkers: second.walkers };
}

export function arrangement({ of, names }: Groups): 'stacked' | 'interleaved' | 'mixed' {
  const count = names.length;
  // Groups are numbered as they appear, so stacked ones never fall, and interleaved ones go round.
  let row = 1;
  while (row < of.length && of[row] >= of[row - 1]) row++;
  if (row >= of.length) return 'stacked';
  row = count;
  while (row < of.length && of[row] === of[row - count]) row++;
  return row >= of.length ? 'interleaved' : 'mixed';
}
