import type { Note } from '../../contract/reports/notes';
import type { TableOptions } from '../schema';
import type { Column, Table, Timeline } from '../table';
import { type Axis, findAxis, lacksHalfOfDay } from './axis';
import { asTypicalYear, offeredAxisNotes, unreadTimeNotes, withoutWildTimes } from './doubts';
import { sampledGaps } from './gaps';
import { findGroups } from './groups';
import { crossed, fileGroups, type Groups } from './labels';
import { restoreYears } from './missing-years';
import { PART_NAMES, SAMPLER_NAME } from './names';
import { orderRows } from './order';
import { inFileOrder, placeRows } from './placing';
import { groupNotes, objectionTo, rowsByGroup, samplerNotes, selectionOf } from './selection';
import { findSpacing, isUnbroken } from './spacing';
import { spacingNotes } from './spacing-notes';
import { convertStamps, stampFormatOf } from './stamps';
import { findWalkers, inTurns } from './walkers';
import { takeYearlyRows } from './yearly-rows';

/** `measurements` are the first rows of further columns, which can be neither the time nor the groups. */
type Rows = Pick<Table, 'columns' | 'lines' | 'files'> & { measurements: Column[] };

function timeOf(
  { columns, measurements, lines }: Rows,
  options: TableOptions,
): { axis?: Axis; notes: Note[] } {
  const { schema } = options;
  const alone = columns.length + measurements.length === 1;
  const spelledOut = columns.some(({ name }) => PART_NAMES.year.test(name));
  for (const column of columns) {
    const known = schema?.columns.get(column.name)?.stamp;
    const open = !alone && column.kind === 'number' && !options.numbers?.includes(column.name);
    const stamp = known ?? (open ? stampFormatOf(column) : undefined);
    // Beside a column of years, a count of days is one more number.
    if (stamp && column.kind === 'number' && !(stamp.kind === 'days' && spelledOut))
      convertStamps(column, stamp);
    restoreYears(column);
  }
  const fitted = columns.find(({ name }) => name === schema?.timeline.timeColumn && schema.timeline.spacing);
  const time = schema ? (fitted && fitted.kind !== 'text' ? fitted.name : 'none') : options.time;
  const { axis, offered } = findAxis(columns, time ?? (alone ? 'none' : undefined));
  const notes = time === undefined ? [...offeredAxisNotes(offered), ...unreadTimeNotes(columns, axis)] : [];
  if (!axis) return { notes };
  if (lacksHalfOfDay(axis)) {
    const message = `"${axis.columns[0].name}" is a 12-hour clock without AM or PM, so the rows are taken in the file's order.`;
    return { notes: [{ message }] };
  }
  const tamed = schema ? { axis, notes: [] } : (asTypicalYear(axis) ?? withoutWildTimes(axis, lines));
  return { axis: tamed.axis, notes: [...notes, ...tamed.notes] };
}

function seriesIn(
  table: Rows,
  axis: Axis | undefined,
  options: TableOptions,
): { groups: Groups; notes: Note[] } {
  const files = fileGroups(table.files);
  const rows = table.lines.length;
  const { group, walkers, schema } = options;
  const given = walkers && group !== 'none' ? inTurns(rows, walkers) : null;
  const found = given ?? findGroups(table, axis ?? null, files, options);
  if (found) return { groups: files.names.length > 1 ? crossed(files, found) : found, notes: [] };
  if (axis || group === 'none' || schema || files.names.length > 1 || table.files[0].method)
    return { groups: files, notes: [] };
  const fractional = table.columns.filter(({ kind, values }) => kind === 'number' && values[1] % 1);
  const flat = findWalkers([...table.measurements, ...fractional], rows);
  return { groups: flat.groups ?? files, notes: flat.notes };
}

/** Whether the series are draws that should share one distribution, rather than different things. */
function areChains({ columns, measurements, files }: Rows, groups: Groups, axis: Axis | undefined): boolean {
  if (groups.walkers) return true;
  if (groups.columns.length) return groups.columns.some(({ name }) => /chain|walker/i.test(name));
  if (files.some(({ method }) => method === 'optimiser')) return false;
  const sampled =
    files[0].method || [...columns, ...measurements].some(({ name }) => SAMPLER_NAME.test(name));
  return axis?.kind !== 'date' && (files.length > 1 || Boolean(sampled));
}

export interface Arrangement {
  timeline: Timeline;
  /** The columns that the time and the groups used up. */
  structural: Set<Column>;
  notes: Note[];
  /** What resampling starts from: the rows of each group in order, and a sample of the gaps between them. */
  ordered: { axis: Axis | undefined; groups: Int32Array[]; gaps: Float64Array };
}

/** Puts the rows in order of group and time. */
export function buildTimeline(table: Rows, options: TableOptions): Arrangement {
  const { lines, files } = table;
  const yearly = takeYearlyRows(options.schema || options.time === 'none' ? [] : table.columns, lines);
  const { axis, notes: timeNotes } = timeOf(table, options);
  const { groups, notes: walkerNotes } = seriesIn(table, axis, options);
  const { rows, names } = rowsByGroup(table, groups, options, yearly.rows);
  const ordering = axis && orderRows(rows, axis, lines);
  const gaps = axis ? sampledGaps(axis, rows) : new Float64Array();
  const spacing = axis ? (options.schema?.timeline.spacing ?? findSpacing(axis, gaps, rows)) : null;
  const timing = axis && spacing && { times: axis.values, spacing, resumed: ordering!.resumed };
  const whole = rows.length === 1 && rows[0].length === lines.length;
  const placing =
    whole && (!timing || isUnbroken(axis, spacing))
      ? inFileOrder(lines.length)
      : placeRows(rows, lines, timing ?? null);
  const objection = objectionTo(files, options);
  const several = groups.names.length > 1;
  return {
    timeline: {
      rowAt: placing.rowAt,
      runs: placing.runs,
      timeColumn: axis?.columns[0].name ?? null,
      groupColumn: groups.columns[0]?.name ?? null,
      groupColumns: groups.columns.map(({ name }) => name),
      groupNames: several ? groups.names : [],
      seriesNames: several || groups.columns.length ? names : [],
      chains: areChains(table, groups, axis),
      times: axis?.kind === 'date' ? axis.values : null,
      step: spacing?.step ?? null,
      rowsPerDay: spacing?.kind === 'opening hours' ? spacing.rowsPerDay : null,
      spacing,
      selection: selectionOf(rows, options),
      objection,
    },
    structural: new Set([...(axis?.columns ?? []), ...groups.columns]),
    notes: [
      ...(objection ? [objection] : []),
      ...samplerNotes(table, options),
      ...groupNotes(groups, files.length, options),
      ...walkerNotes,
      ...yearly.notes,
      ...timeNotes,
      ...(ordering?.notes ?? []),
      ...(axis && spacing && !options.resample ? spacingNotes(axis, spacing, gaps, placing) : []),
    ],
    ordered: { axis, groups: rows, gaps },
  };
}
