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
function numbered(rows: number, keyAt: (row: number) => number): { of: Int32Array; keys: number[] } {
  const of = new Int32Array(rows);
  const numbers = new Map<number, number>();
  let lastKey = NaN;
  for (let row = 0; row < rows; row++) {
    const key = keyAt(row);
    if (key !== lastKey && !numbers.has(key)) numbers.set(key, numbers.size);
    of[row] = key === lastKey ? of[row - 1] : numbers.get(key)!;
    lastKey = key;
  }
  return { of, keys: [...numbers.keys()] };
}

export function groupsOf(column: Column): Groups {
  const { values, levels } = column;
  const { of, keys } = numbered(values.length, (row) => values[row]);
  const names = keys.map((value) => (Number.isNaN(value) ? '(none)' : (levels?.[value] ?? String(value))));
  return { columns: [column], of, names };
}

export function crossed(first: Groups, second: Groups): Groups {
  const count = second.names.length;
  const { of, keys } = numbered(first.of.length, (row) => first.of[row] * count + second.of[row]);
  const names = keys.map((key) => `${first.names[Math.floor(key / count)]} / ${second.names[key % count]}`);
  return { columns: [...first.columns, ...second.columns], of, names, walkers: second.walkers };
}

export function arrangement({ of, names }: Groups): 'stacked' | 'interleaved' | 'mixed' {
  let changes = 0;
  let repeats = 0;
  for (let row = 1; row < of.length; row++) {
    if (of[row] !== of[row - 1]) changes++;
    if (row >= names.length && of[row] === of[row - names.length]) repeats++;
  }
  if (changes === names.length - 1) return 'stacked';
  return repeats === of.length - names.length ? 'interleaved' : 'mixed';
}
