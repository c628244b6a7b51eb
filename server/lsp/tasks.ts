import { basename } from 'node:path';
import { URI } from 'vscode-uri';
import type { Outcome } from '../analysis/analysis';
import { overview } from '../analysis/columns/overview';
import type { AnalysisContext } from '../analysis/context';
import { exportOf } from '../analysis/exports';
import { columnSummary } from '../analysis/inspect/analysis';
import { dependenceMap } from '../analysis/mixing/dependence-map';
import { loadAnalysis } from '../analysis/registry';
import type { AnalysisName, Question } from '../contract/analyses';
import type { ReadingOptions } from '../contract/options/reading';
import type { ParamsOf, ResultOf, Source } from '../contract/protocol';
import type { ColumnSummary } from '../contract/reports/inspect';
import { UserError } from '../contract/user-error';
import type { Content } from '../export/content';
import { pngContent } from '../export/png';
import { fileSource } from '../files/file-source';
import { writeExports } from '../files/write-export';
import { columnAt, indexText } from '../table/column-at';
import { readTable } from '../table/read';
import { readingAlike } from '../table/schema';
import { type TextSource, textSource } from '../table/source';
import type { Table } from '../table/table';

export type TaskContext = Omit<AnalysisContext, 'readAlike'>;

/** A file on disk, or the text of its unsaved buffer. */
export interface Document {
  uri: string;
  text?: string;
}

const pathOf = (uri: string): string => URI.parse(uri).fsPath;

function sourceOf({ uri, text }: Document, reading: ReadingOptions, { progress }: TaskContext): TextSource {
  const name = basename(pathOf(uri));
  if (text === undefined && URI.parse(uri).scheme !== 'file')
    throw new UserError(`${name} is no longer open in the editor, and is not a file on disk.`);
  return text === undefined
    ? fileSource(pathOf(uri), reading, (share) => progress(`Reading ${name}`, share))
    : textSource(name, text);
}

function read(
  { documents, reading }: { documents: Document[]; reading: ReadingOptions },
  context: TaskContext,
): Table {
  return readTable(
    documents.map((document) => sourceOf(document, reading, context)),
    reading,
  );
}

/** `others` are the files that the options name. */
type On<P> = P & { table: Table; source: Source; others?: Document[] };

function lent({ source, others = [] }: On<object>, context: TaskContext): AnalysisContext {
  return {
    ...context,
    readAlike: (table, file) =>
      read(
        {
          documents: others.filter(({ uri }) => uri === file).slice(0, 1),
          reading: readingAlike(table, source.reading),
        },
        context,
      ),
  };
}

async function outcomesOf(
  params: On<{ questions: Question[] }>,
  context: TaskContext,
): Promise<Outcome<AnalysisName>[]> {
  const outcomes: Outcome<AnalysisName>[] = [];
  for (const { analysis, options } of params.questions)
    outcomes.push((await loadAnalysis(analysis)).run(params.table, options, lent(params, context)));
  return outcomes;
}

function save(
  params: On<{ target: string; force?: boolean }>,
  content: Content,
  { progress }: TaskContext,
): void {
  const { source, others = [], target, force = false } = params;
  const dataFiles = [...source.uris, ...others.map(({ uri }) => uri)].map(pathOf);
  writeExports([{ target: pathOf(target), content }], { dataFiles, force }, () => progress('Writing'));
}

async function exportFile(params: On<ParamsOf<'export'>>, context: TaskContext): Promise<ResultOf<'export'>> {
  const { kind, table } = params;
  const outcomes = await outcomesOf(params, context);
  save(params, exportOf(kind, table, outcomes), context);
  // The panel already shows the table's own notes.
  const shown = new Set(table.notes.map(({ message }) => message));
  return {
    notes: outcomes.flatMap(({ report }) => report.notes).filter(({ message }) => !shown.has(message)),
  };
}

function locate(
  params: { table: Table; document: Document; reading: ReadingOptions; line: number; character: number },
  context: TaskContext,
): ColumnSummary | null {
  const { table, document, reading, line, character } = params;
  const source = sourceOf(document, reading, context);
  const text = context.remember('text', () => indexText([...source.chunks()].join('')), 2 * source.size);
  const column = columnAt(table, text, line, character);
  return column && context.remember(`summary ${column.name}`, () => columnSummary(column));
}

/** All that a worker can be asked to do. */
export const tasks = {
  read,
  locate,
  analyse: async (params: On<{ questions: Question[] }>, context: TaskContext) =>
    (await outcomesOf(params, context))[0].report,
  dependenceMap: (params: On<ParamsOf<'dependenceMap'>>, context: TaskContext) =>
    dependenceMap(params.table, params.options, params.lag, lent(params, context)),
  overview: (params: On<ParamsOf<'overview'>>, context: TaskContext) =>
    overview(params.table, params.column, params.options, lent(params, context)),
  export: exportFile,
  saveChart(params: On<ParamsOf<'saveChart'>>, context: TaskContext): ResultOf<'saveChart'> {
    save(params, pngContent(params.base64), context);
    return { notes: [] };
  },
};

export type TaskName = keyof typeof tasks;
export type TaskInput<N extends TaskName> = Parameters<(typeof tasks)[N]>[0];
export type TaskOutput<N extends TaskName> = Awaited<ReturnType<(typeof tasks)[N]>>;
