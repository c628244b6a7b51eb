import { mixingOptions } from '../options/mixing';
import { readingOptions } from '../options/reading';
import type { Fact, FitReport } from '../reports/fit';
import type { InspectReport } from '../reports/inspect';
import type { MixingReport, SeriesReport } from '../reports/mixing';
import type { Note } from '../reports/notes';
import {
  assumptionsTable,
  blockFacts,
  coefficientsTable,
  columnsTable,
  comparisonTable,
  fileLine,
  seriesFacts,
  type TextTable,
} from '../reports/tables';
import { formatNumber } from '../reports/wording';
import { asFlags } from './flags';

/** Names from a file must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, '�');
}

function aligned(rows: string[][]): string {
  const widths = rows[0]?.map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column].length), 0),
  );
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd())
    .join('\n');
}

const table = ({ header, rows }: TextTable): string => (rows.length ? aligned([header, ...rows]) : '');
const facts = (list: Fact[]): string => aligned(list.map(({ label, value }) => [label, value]));
const sections = (...parts: string[]): string => `${parts.filter(Boolean).join('\n\n')}\n`;
const LONGEST_HINT = 80;

function notesText(notes: Note[]): string {
  const hints = ({ choices = [] }: Note): string[] =>
    choices
      .map(({ label, options }) => ({ label, flags: asFlags(readingOptions, options) }))
      .filter(({ flags }) => flags.length <= LONGEST_HINT)
      .map(({ label, flags }) => `\n      ${label}: ${flags}`);
  return notes.map((note) => `Note: ${note.message}${hints(note).join('')}`).join('\n');
}

export function inspectText(names: string[], report: InspectReport): string {
  return sections(
    `${names.join(', ')} · ${fileLine(report)}`,
    table(columnsTable(report)),
    notesText(report.notes),
  );
}

function curveText({ beta, floor, histogram }: SeriesReport): string {
  const lags = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 5000].filter((lag) => lag <= beta.length);
  const row = (label: string, values: number[]): string[] => [
    label,
    ...lags.map((lag) => values[lag - 1].toFixed(3)),
  ];
  return lags.length
    ? aligned([['lag', ...lags.map(String)], row('β', beta), ...(histogram ? [row('floor', floor)] : [])])
    : '';
}

function seriesText(series: SeriesReport): string[] {
  const { column, transforms, verdict, summary, findings, remedies, basis, histogram } = series;
  return [
    [`${[column, ...transforms].join(', ')}: ${verdict}`, summary, ...findings].join('\n'),
    remedies.map(({ label, options }) => `  ${label}: ${asFlags(mixingOptions, options)}`).join('\n'),
    facts([...blockFacts(series), ...seriesFacts(series)]),
    curveText(series),
    [basis, histogram?.bound.sentence].filter(Boolean).join('\n'),
  ];
}

export function mixingText({ series, notes }: MixingReport): string {
  return sections(...series.flatMap(seriesText), notesText(notes));
}

const PREDICTIONS_SHOWN = 10;

export function fitText(report: FitReport): string {
  const { summary, findings, predictions, notes } = report;
  const first = predictions
    ?.slice(0, PREDICTIONS_SHOWN)
    .map((value) => (value === null ? 'none' : formatNumber(value, 6)));
  const more =
    (predictions?.length ?? 0) > PREDICTIONS_SHOWN ? '  … (all of them: --predictions FILE or --json)' : '';
  return sections(
    [summary, ...findings].join('\n'),
    table(comparisonTable(report)),
    facts(report.facts),
    table(coefficientsTable(report)),
    table(assumptionsTable(report)),
    first ? `Predictions: ${first.join('  ')}${more}` : '',
    notesText(notes),
  );
}
