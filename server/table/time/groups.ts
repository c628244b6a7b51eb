import { mean, median, range } from 'd3-array';
import { UserError } from '../../contract/user-error';
import { type Ranking, rankingOf } from '../../statistics/numerics/ranks';
import { directions, extentOf } from '../../statistics/numerics/survey';
import { YEARS } from '../cells/dates';
import { calendarNumber } from '../cells/months';
import type { TableOptions } from '../schema';
import { columnNamed } from '../series-of';
import type { Column } from '../table';
import type { Axis } from './axis';
import { arrangement, crossed, type Groups, groupsOf } from './labels';
import { namesCalendarPart } from './names';

const SURE_NAME =
  /^\.?(?:chain|walker|episode|ticker|symbol|series|sensor|device|station|subject|unique)(?:[_ ]?(?:id|no|name|index|number)|__)?$/i;
const LIKELY_NAME =
  /^(?:run|seed|trial|session|group|unit|user|patient|machine|engine|traj|trajectory|id)(?:[_ ]?(?:id|no|name|index|number))?$|[_ ]id$/i;
/** These also name a column of readings. */
const READING_NAME = /^(?:sensor|series|unit)$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)(?:s?day|nesday|rsday|urday)?$/i;
const CANDIDATES = 8;
const ROWS_JUDGED = 2000;
/** The fewest rows in a series, on average: if its column's name suggests groups, and if nothing does. */
const SHORTEST_SERIES = { named: 3, unnamed: 20, restarted: 5 };

/** "MAR" alone may be a ticker, but not beside two other months. */
function isCalendarPart({ name, levels = [] }: Column): boolean {
  const calendar = (level: string): boolean =>
    WEEKDAY.test(level) || (/^\D+$/.test(level) && calendarNumber(level) > 0);
  return namesCalendarPart(name) || (levels.length > 2 && levels.every(calendar));
}

function isLabelled(column: Column): boolean {
  const { kind, name, values } = column;
  // The outer level of a MultiIndex names the series, unless it is a year.
  const outerLevel = name === 'index 1' && (values[0] < YEARS.min || values[0] > YEARS.max);
  const id = kind === 'number' && (SURE_NAME.test(name) || LIKELY_NAME.test(name) || outerLevel);
  return kind === 'category' || (id && extentOf(values).whole);
}

function areAllWhole(values: Float64Array): boolean {
  const { whole, count } = extentOf(values);
  return whole && count === values.length;
}

/** A row number names no groups, and numbering its values would take longer than reading the file. */
function mayRepeat({ values }: Column): boolean {
  const { rises, falls } = directions(values);
  return Math.max(rises, falls) < values.length - 1;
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

/** Evenly spaced rows would give a ratio of 1. */
const BURST_RATIO = 0.75;
const ROUNDS_JUDGED = 200;

/** Whether the rows come `size` at a time, closer together than one round is to the next. */
function comesInBursts({ values }: Axis, size: number): boolean {
  const starts = range(0, Math.min(values.length - size, ROUNDS_JUDGED * size), size);
  const [within, between] = [size - 1, size].map((rows) =>
    median(starts, (row) => Math.abs(values[row + rows] - values[row]))!,
  );
  return within < (BURST_RATIO * between * (size - 1)) / size;
}

/** Independent values give a ratio within a few percent of 1. */
const CLOSER_RATIO = 0.95;

/** Whether values lie closer to the row before than to the row a round before, as in one series whose label cycles. */
function followsOn(columns: Column[], size: number): boolean {
  const closer = columns
    .filter(({ kind }) => kind === 'number')
    .slice(0, CANDIDATES)
    .map(({ values }) => {
      const rows = range(size, Math.min(values.length, ROWS_JUDGED));
      const [near, far] = [1, size].map((lag) =>
        mean(rows, (row) => Math.abs(values[row] - values[row - lag]))!,
      );
      return near < CLOSER_RATIO * far;
    });
  return closer.length > 0 && closer.every(Boolean);
}

/** A step back over this share of the series so far is a fresh start, and a shorter one a resumed run. */
const FRESH_START = 0.9;

/** Stretches in which the time starts again from the beginning, with no column to name them. */
function restarts({ values, directions: { rises, falls } }: Axis): Groups | null {
  const sign = rises >= falls ? 1 : -1;
  const turns = Math.min(rises, falls);
  if (turns === 0 || values.length < SHORTEST_SERIES.restarted * (turns + 1)) return null;
  const of = new Int32Array(values.length);
  for (let row = 1, first = values[0]; row < values.length; row++) {
    const back = sign * (values[row - 1] - values[row]);
    const again = back > 0 && back > FRESH_START * sign * (values[row - 1] - first);
    if (again) first = values[row];
    of[row] = of[row - 1] + Number(again);
  }
  return { columns: [], of, names: Array.from({ length: of.at(-1)! + 1 }, (_, i) => `series ${i + 1}`) };
}

/** Groups are sought if this share of rows repeats a time, and found if they leave this share of the repeats. */
const REPEATS = { worthExplaining: 0.1, left: 0.02 };
/** Random whole numbers that filled this share of the table of times by values would often clash in it. */
const PANEL_FILL = 0.25;

/** The fewest groups within which, and within `files`, hardly a time is repeated. */
function resolvingRepeats(axis: Axis, candidates: Groups[], others: Column[], files: Groups): Groups | null {
  const { rises, falls, stays } = axis.directions;
  const rows = axis.values.length;
  if (
    stays < REPEATS.worthExplaining * rows &&
    Math.min(rises, falls) < files.names.length &&
    (stays === 0 || files.names.length === 1)
  )
    return null;
  const ranking = rankingOf(axis.values);
  const repeated = clashes(ranking, files);
  if (repeated < REPEATS.worthExplaining * ranking.order.length) return null;
  const resolves = (groups: Groups | null): boolean =>
    groups !== null &&
    clashes(ranking, files.names.length > 1 ? crossed(files, groups) : groups) <= REPEATS.left * repeated;
  const longEnough = ({ names }: Groups): boolean => SHORTEST_SERIES.named * names.length <= rows;
  // A column of whole numbers with no telling name must be laid out as labels are, or it is a measurement.
  const laidOut = (groups: Groups): boolean =>
    arrangement(groups) !== 'mixed' || rows >= PANEL_FILL * groups.names.length * (rows - repeated);
  const unnamed = others
    .filter(({ kind, values }) => kind === 'number' && areAllWhole(values))
    .slice(0, CANDIDATES)
    .filter(mayRepeat)
    .map(groupsOf)
    .filter((groups) => longEnough(groups) && laidOut(groups));
  const singles = [...candidates, ...unnamed].sort((a, b) => a.names.length - b.names.length);
  const single = singles.find(resolves);
  if (single) return single;
  for (const [i, first] of singles.entries()) {
    for (const second of singles.slice(i + 1)) {
      const pair = crossed(first, second);
      if (longEnough(pair) && resolves(pair)) return pair;
    }
  }
  return [restarts(axis)].find(resolves) ?? null;
}

/** Whether a column's name or layout shows it to hold groups, although the times do not. */
function isEvident(groups: Groups, axis: Axis | null, others: Column[]): boolean {
  const [{ name, kind }] = groups.columns;
  const length = groups.of.length / groups.names.length;
  const laidOut = arrangement(groups);
  const sure = SURE_NAME.test(name) && (kind === 'category' || !READING_NAME.test(name));
  if (SURE_NAME.test(name) || LIKELY_NAME.test(name))
    return length >= SHORTEST_SERIES.named && (sure || laidOut !== 'mixed');
  if (length < SHORTEST_SERIES.unnamed) return false;
  if (laidOut !== 'interleaved') return !axis && laidOut === 'stacked';
  return axis ? comesInBursts(axis, groups.names.length) : !followsOn(others, groups.names.length);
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
    if (column.kind !== 'text') return groupsOf(column);
    throw new UserError(`"${group}" has a different text in nearly every row, so it names no groups.`, {
      options: ['group'],
    });
  }
  const others = columns.filter((column) => !axis?.columns.includes(column));
  const eligible =
    others.length + measurements.length > 1 ? others.filter((column) => !isCalendarPart(column)) : [];
  const labelled = eligible.filter(isLabelled);
  const candidates = labelled
    .toSorted((a, b) => Number(SURE_NAME.test(b.name)) - Number(SURE_NAME.test(a.name)))
    .slice(0, CANDIDATES)
    .filter(mayRepeat)
    .map(groupsOf)
    .filter(({ names, of }) => names.length > 1 && 2 * names.length <= of.length);
  const unlabelled = eligible.filter((column) => !labelled.includes(column));
  return (
    (axis && resolvingRepeats(axis, candidates, unlabelled, files)) ??
    candidates.find((groups) => isEvident(groups, axis, [...others, ...measurements])) ??
    null
  );
}
