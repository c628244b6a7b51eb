import { summarise } from '../../statistics/numerics/summary';

import type { ColumnSummary, InspectReport } from '../../contract/reports/inspect';
import { columnsTable, fileLine } from '../../contract/reports/inspect-tables';
import { formatTime } from '../../contract/reports/wording';
import { DAY, HOUR } from '../../table/cells/dates';
import { conventionsOf } from '../../table/cells/format';
import { defaultColumn } from '../../table/default-column';
import type { Column, Table } from '../../table/table';
import type { Analysis } from '../analysis';

const PREVIEW = { rows: 12, columns: 60 };
/** A number from the file is shown whole. */
const DIGITS = { read: 17, computed: 7 };
const GROUPS_NAMED = 200;

/** Over all of the column's rows, also a warm-up that analyses leave out. */
export function columnSummary({ name, kind, measured, values }: Column): ColumnSummary {
  const { count, ...moments } = summarise(values);
  const figure = (value: number): number | null =>
    kind === 'number' && Number.isFinite(value) ? value : null;
  const { mean, sd, min, max } = moments;
  return {
    name,
    kind,
    measured,
    count,
    missing: values.length - count,
    mean: figure(mean),
    sd: count > 1 ? figure(sd) : null,
    min: figure(min),
    max: figure(max),
  };
}

/** A duration may run to more than a day. */
function clockText(milliseconds: number): string {
  const hours = Math.floor(milliseconds / HOUR);
  return `${String(hours).padStart(2, '0')}${new Date(milliseconds - hours * HOUR).toISOString().slice(13, 19)}`;
}

function cellText({ kind, format, values, levels, texts }: Column, row: number, digits: number): string {
  const value = values[row];
  if (Number.isNaN(value)) return '';
  if (format.kind === 'clock') return clockText(value);
  if (kind !== 'time')
    return kind === 'text'
      ? (texts?.[value] ?? '(text)')
      : (levels?.[value] ?? String(Number(value.toPrecision(digits))));
  // Midnight is written out where its neighbours have a time of day.
  const timed = value % DAY === 0 && values.subarray(0, PREVIEW.rows).some((time) => time % DAY);
  return formatTime(value) + (timed ? ' 00:00' : '');
}

function guessesOf({ layout, columns, timeline, resampled }: Table): InspectReport['guesses'] {
  const { dateOrder, decimal } = conventionsOf(columns.map(({ format }) => format));
  return {
    ...(layout.format === 'delimited'
      ? { delimiter: layout.delimiter, headerLine: String(layout.headerLine) }
      : {}),
    ...(layout.format === 'json' ? { jsonPath: layout.path } : {}),
    ...(layout.format === 'raw' ? { table: layout.origin.table } : {}),
    ...(layout.format === 'raw' ? {} : { decimal, encoding: 'utf-8' }),
    dateOrder,
    every: resampled?.every,
    time: timeline.timeColumn ?? 'none',
    group: timeline.groupColumn ?? 'none',
  };
}

const DELIMITED = {
  comma: 'CSV',
  semicolon: 'semicolon-separated',
  tab: 'tab-separated',
  pipe: 'pipe-separated',
  spaces: 'space-separated',
  none: 'one column',
};

function readAs({ layout }: Table, decimal?: string): string {
  const commas = decimal === 'comma' ? ' with decimal commas' : '';
  if (layout.format === 'raw') return `read as ${layout.origin.format}`;
  if (layout.format !== 'delimited')
    return `read as ${layout.format === 'json' ? 'JSON' : 'JSON Lines'}${layout.path === '$' ? '' : ` at ${layout.path}`}`;
  return `read as ${DELIMITED[layout.delimiter]}${commas}`;
}

/** The columns and lines of the rows that the user chose. */
function selectedRows({ columns, lines, timeline: { selection } }: Table): Pick<Table, 'columns' | 'lines'> {
  if (!selection) return { columns, lines };
  const { rows } = selection;
  return {
    columns: columns.map((column) => ({
      ...column,
      values: Float64Array.from(rows, (row) => column.values[row]),
    })),
    lines: Uint32Array.from(rows, (row) => lines[row]),
  };
}

/** How the file was read, and what each column holds. */
export function inspect(table: Table): InspectReport {
  const { timeline, layout, notes } = table;
  const { columns, lines } = selectedRows(table);
  const { timeColumn, groupColumn, groupNames, step, selection } = timeline;
  const guesses = guessesOf(table);
  return {
    rows: lines.length,
    selection: selection && {
      fileRows: (table.resampled ?? table).lines.length,
      only: selection.only,
      fromLine: selection.fromLine,
      toLine: selection.toLine,
    },
    columns: columns.map(columnSummary),
    defaultColumn: defaultColumn(table),
    readAs: readAs(table, guesses.decimal),
    guesses,
    tables: layout.format === 'raw' ? (layout.origin.tables ?? []) : [],
    hasLines: layout.format !== 'raw',
    time:
      timeColumn === null
        ? null
        : { column: timeColumn, step, irregular: timeline.spacing?.kind === 'irregular' },
    groups: groupNames.length
      ? { column: groupColumn, count: groupNames.length, names: groupNames.slice(0, GROUPS_NAMED) }
      : null,
    preview: Array.from(lines.subarray(0, PREVIEW.rows), (line, row) => ({
      line,
      cells: columns
        .slice(0, PREVIEW.columns)
        .map((column) => cellText(column, row, table.resampled ? DIGITS.computed : DIGITS.read)),
    })),
    notes,
  };
}

export const analysis: Analysis<'inspect'> = {
  run(table, _options, context) {
    const report = context.remember('inspect', () => inspect(table));
    const names = table.files.map(({ name }) => name).join(', ');
    return {
      report,
      parts: () => [
        { type: 'text', sentences: [`${names} · ${fileLine(report)}`] },
        { type: 'table', table: columnsTable(report) },
      ],
      tables: {},
    };
  },
};
