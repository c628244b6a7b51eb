import { type Ranking, rankingOf } from '../../statistics/numerics/ranks';
import type { TableOptions } from '../schema';
import { UserError } from '../../contract/user-error';
import { columnNamed } from '../series-of';
import type { Column } from '../table';
import type { Axis } from './axis';
import { directions } from '../../statistics/numerics/directions';
import { mean, median, range } from 'd3-array';

/** The series that each row belongs to, numbered in order of appearance. */
export interface Groups {
  /** Empty when the groups are files, or stretches in which the time starts again. */
  columns: Column[];
  of: Int32Array;
  names: string[];
}

const SURE_NAME =
  /^\.?(?:chain|walker|episode|ticker|symbol|series|sensor|device|station|subject|unique)(?:[_ ]?(?:id|no|name|index|number)|__)?$/i;
const LIKELY_NAME =
  /^(?:run|seed|trial|session|group|unit|user|patient|machine|engine|traj|trajectory|id)(?:[_ ]?(?:id|no|name|index|number))?$|[_ ]id$/i;
const CALENDAR_NAME = /^(?:year|month|day|weekday|dow|hour|minute|quarter|season|week|period)/i;
const CANDIDATES = 8;

function mayGroup({ kind, name, values }: Column): boolean {
  if (CALENDAR_NAME.test(name)) return false;
  return (
    kind === 'category' ||
    (kind === 'number' &&
      (SURE_NAME.test(name) || LIKELY_NAME.test(name)) &&
      values.every((value) => !(value % 1)))
  );
}

function groupsOf(column: Column): Groups {
  const { values, levels } = column;
  const of = new Int32Array(values.length);
  const codes = new Map<number, number>();
  for (let row = 0; row < values.length; row++) {
    if (values[row] === values[row - 1]) of[row] = of[row - 1];
    else of[row] = codes.get(values[row]) ?? codes.set(values[row], codes.size).size - 1;
  }
  const names = [...codes.keys()].map((value) =>
    Number.isNaN(value) ? '(none)' : (levels?.[value] ?? String(value)),
  );
  return { columns: [column], of, names };
}

export function crossed(first: Groups, second: Groups): Groups {
  const codes = new Map<number, number>();
  const names: string[] = [];
  const of = first.of.map((a, row) => {
    const key = a * second.names.length + second.of[row];
    if (!codes.has(key))
      codes.set(key, names.push(`${first.names[a]} / ${second.names[second.of[row]]}`) - 1);
    return codes.get(key)!;
  });
  return { columns: [...first.columns, ...second.columns], of, names };
}

/** The rows that share both their time and their group with an earlier row. */
function clashes({ order, tied }: Ranking, { of, names }: Groups): number {
  const seenAt = new Int32Array(names.length).fill(-1);
  let count = 0;
  for (let rank = 0, start = 0; rank < order.length; rank++) {
    if (!tied[rank]) start = rank;
    if (seenAt[of[order[rank]]] === start) count++;
    seenAt[of[order[rank]]] = start;
  }
  return count;
}

function arrangement({ of, names }: Groups): 'stacked' | 'interleaved' | 'mixed' {
  let changes = 0;
  let repeats = 0;
  for (let row = 1; row < of.length; row++) {
    if (of[row] !== of[row - 1]) changes++;
    if (of[row] === of[row - names.length]) repeats++;
  }
  return changes === names.length - 1
    ? 'stacked'
    : repeats === of.length - names.length
      ? 'interleaved'
      : 'mixed';
}

/** Whether the rows come `size` at a time, closer together than one round is to the next. */
function comesInBursts({ values }: Axis, size: number): boolean {
  const starts = range(0, Math.min(values.length - size, 200 * size), size);
  const [within, between] = [size - 1, size].map((rows) =>
    median(starts, (row) => Math.abs(values[row + rows] - values[row]))!,
  );
  return within < (0.75 * between * (size - 1)) / size;
}

/** Whether values lie closer to the row before than to the row a round before, as in one series whose label cycles. */
function followsOn(columns: Column[], size: number): boolean {
  const closer = columns
    .filter(({ kind }) => kind === 'number')
    .slice(0, CANDIDATES)
    .map(({ values }) => {
      const rows = range(size, Math.min(values.length, 2000));
      const [near, far] = [1, size].map((lag) =>
        mean(rows, (row) => Math.abs(values[row] - values[row - lag]))!,
      );
      return near < 0.95 * far;
    });
  return closer.length > 0 && closer.every(Boolean);
}

/** Stretches in which the time starts again from the beginning, with no column to name them. */
function restarts({ values }: Axis): Groups | null {
  const { rises, falls } = directions(values);
  const sign = rises >= falls ? 1 : -1;
  const turns = Math.min(rises, falls);
  if (turns === 0 || values.length < 5 * (turns + 1)) return null;
  const of = new Int32Array(values.length);
  for (let row = 1, first = values[0]; row < values.length; row++) {
    const back = sign * (values[row - 1] - values[row]);
    const again = back > 0 && back > 0.9 * sign * (values[row - 1] - first);
    if (again) first = values[row];
    of[row] = of[row - 1] + Number(again);
  }
  return { columns: [], of, names: Array.from({ length: of.at(-1)! + 1 }, (_, i) => `series ${i + 1}`) };
}

/** The fewest groups within which, and within `files`, hardly a time is repeated. */
function resolvingRepeats(axis: Axis, candidates: Groups[], others: Column[], files: Groups): Groups | null {
  const { rises, falls, stays } = directions(axis.values);
  if (stays === 0 && Math.min(rises, falls) < files.names.length) return null;
  const ranking = rankingOf(axis.values);
  const { order } = ranking;
  const repeated = clashes(ranking, files);
  if (repeated < 0.1 * order.length) return null;
  const resolves = (groups: Groups | null): boolean =>
    groups !== null &&
    clashes(ranking, files.names.length > 1 ? crossed(files, groups) : groups) <= 0.02 * repeated;
  // A column of whole numbers with no telling name must be laid out as labels are, or it is a measurement.
  const unnamed = others
    .filter(
      ({ kind, name, values }) =>
        kind === 'number' && !CALENDAR_NAME.test(name) && values.every((value) => Number.isInteger(value)),
    )
    .slice(0, CANDIDATES)
    .map(groupsOf)
    .filter((groups) => groups.names.length <= order.length / 3 && arrangement(groups) !== 'mixed');
  const singles = [...candidates, ...unnamed].sort((a, b) => a.names.length - b.names.length);
  const single = singles.find(resolves);
  if (single) return single;
  for (const [i, first] of singles.entries()) {
    const pair = singles
      .slice(i + 1)
      .map((second) => crossed(first, second))
      .find(resolves);
    if (pair && pair.names.length <= order.length / 3) return pair;
  }
  return [restarts(axis)].find(resolves) ?? null;
}

export function findGroups(
  { columns, measurements }: { columns: Column[]; measurements: Column[] },
  axis: Axis | null,
  files: Groups,
  { group, schema }: TableOptions,
): Groups | null {
  if (schema) {
    const named = columns.filter(({ name }) => schema.groupColumns.includes(name));
    if (named.length) return named.map(groupsOf).reduce((first, second) => crossed(first, second));
    return axis && resolvingRepeats(axis, [], [], files);
  }
  if (group === 'none') return null;
  if (group !== undefined) {
    const column = columnNamed({ columns }, group);
    if (column.kind === 'text')
      throw new UserError(`"${group}" has a different text in nearly every row, so it names no groups.`);
    return groupsOf(column);
  }
  const others = columns.filter((column) => !axis?.columns.includes(column));
  const rows = files.of.length;
  const several = others.length + measurements.length > 1;
  const candidates = (several ? others.filter(mayGroup) : [])
    .sort((a, b) => Number(SURE_NAME.test(b.name)) - Number(SURE_NAME.test(a.name)))
    .slice(0, CANDIDATES)
    .map(groupsOf)
    .filter(({ names }) => names.length > 1 && names.length <= rows / 2);
  const byTime =
    axis &&
    resolvingRepeats(axis, candidates, several ? others.filter((column) => !mayGroup(column)) : [], files);
  const evident = (groups: Groups): boolean => {
    const { name } = groups.columns[0];
    const size = rows / groups.names.length;
    if (SURE_NAME.test(name))
      return (
        size >= 3 &&
        (groups.columns[0].kind === 'category' ||
          !/^(?:sensor|series|unit)$/i.test(name) ||
          arrangement(groups) !== 'mixed')
      );
    if (LIKELY_NAME.test(name)) return size >= 3 && arrangement(groups) !== 'mixed';
    if (size < 20) return false;
    const laidOut = arrangement(groups);
    if (laidOut !== 'interleaved') return !axis && laidOut === 'stacked';
    return axis
      ? comesInBursts(axis, groups.names.length)
      : !followsOn([...others, ...measurements], groups.names.length);
  };
  return byTime ?? candidates.find(evident) ?? null;
}
