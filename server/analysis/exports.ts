import type { AnalysisName, Question } from '../contract/analyses';
import type { ReadingOptions } from '../contract/options/reading';
import type { ExportKind } from '../contract/protocol';
import type { Part } from '../contract/reports/parts';
import { commandLine } from '../export/command-line';
import type { Content } from '../export/content';
import { type CsvTable, csvContent } from '../export/csv';
import { htmlContent } from '../export/html';
import { jsonContent } from '../export/json';
import type { Table } from '../table/table';
import type { Outcome } from './analysis';
import { inspect } from './inspect/analysis';

/** How the table was made, as the command line would be told. */
export interface Origin {
  paths: string[];
  reading: ReadingOptions;
}

export function pageOf(
  table: Table,
  answers: { question: Question; parts: Part[] }[],
  { paths, reading }: Origin,
): Content {
  const sections = answers
    // The page ends with how the file was read in any case.
    .filter(({ question }) => question.analysis !== 'inspect')
    .map(({ question, parts }) => ({ parts, command: commandLine(question, paths, reading) }));
  return htmlContent({
    names: table.files.map(({ name }) => name),
    sections,
    inspect: inspect(table),
    inspectCommand: commandLine({ analysis: 'inspect', options: {} }, paths, reading),
  });
}

export function exportOf(
  kind: ExportKind,
  table: Table,
  question: Question,
  outcome: Outcome<AnalysisName>,
  origin: Origin,
): Content {
  if (kind === 'json') return jsonContent(outcome.report);
  if (kind === 'html') return pageOf(table, [{ question, parts: outcome.parts() }], origin);
  return csvContent((outcome.tables as Record<string, () => CsvTable>)[kind]());
}
