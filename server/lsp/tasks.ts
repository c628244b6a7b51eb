import { basename } from 'node:path';
import { URI } from 'vscode-uri';
import type { AnalysisContext } from '../analysis/context';
import { fit, readingForPrediction } from '../analysis/fit';
import { columnSummary, inspect } from '../analysis/inspect';
import { dependenceAt, mixing } from '../analysis/mixing';
import { overview } from '../analysis/overview';
import { curveCsv, foldsCsv, rowsCsv } from '../export/csv';
import { reportHtml } from '../export/html';
import { reportJson } from '../export/json';
import { fileSource } from '../files/file-source';
import { writeExport } from '../files/write-export';
import type { ReadingOptions } from '../options/reading';
import type { ExportKind, ParamsOf, RequestName, ResultOf } from '../protocol';
import type { ColumnSummary } from '../reports/inspect';
import { columnAt, indexText } from '../table/column-at';
import { readTable } from '../table/read';
import { type TextSource, textSource } from '../table/source';
import type { Table } from '../table/table';
import type { Note } from '../reports/notes';
import { UserError } from '../user-error';

/** A file on disk, or the text of its unsaved buffer. */
export interface Document {
  uri: string;
  text?: string;
}

const pathOf = (uri: string): string => URI.parse(uri).fsPath;

function sourceOf(
  { uri, text }: Document,
  reading: ReadingOptions,
  { progress }: AnalysisContext,
): TextSource {
  const name = basename(pathOf(uri));
  if (text === undefined && URI.parse(uri).scheme !== 'file')
    throw new UserError(`${name} is no longer open in the editor, and is not a file on disk.`);
  return text === undefined
    ? fileSource(pathOf(uri), reading, (share) => progress(`Reading ${name}`, share))
    : textSource(name, text);
}

function read(
  { documents, reading }: { documents: Document[]; reading: ReadingOptions },
  context: AnalysisContext,
): Table {
  return readTable(
    documents.map((document) => sourceOf(document, reading, context)),
    reading,
  );
}

type On<P> = P & { table: Table };

function exportFile(
  params: On<ParamsOf<'export'>> & { predicted?: Document },
  context: AnalysisContext,
): { notes: Note[] } {
  const notes: Note[] = [];
  const { table, source, kind, target, predicted } = params;
  const mixingReport = (): ResultOf<'mixing'> => mixing(table, params.mixing, context);
  const fitted = (): ReturnType<typeof fit> => fit(table, params.fit ?? {}, context);
  const contents: Record<ExportKind, () => string> = {
    html: () =>
      reportHtml(
        table.files.map(({ name }) => name),
        inspect(table),
        params.fit ? { fit: fitted().report } : mixingReport(),
      ),
    json: () => reportJson(params.fit ? fitted().report : mixingReport()),
    curve: () => curveCsv(mixingReport()),
    folds: () => foldsCsv(mixingReport().series[0], table.lines, table.timeline.rowAt),
    fitted: () => rowsCsv(table.lines, fitted().rows()),
    predictions() {
      const other = read(
        { documents: [predicted!], reading: readingForPrediction(table, source.reading) },
        context,
      );
      const prediction = fitted().predict(other);
      notes.push(...prediction.notes);
      return rowsCsv(other.lines, { prediction: prediction.values });
    },
  };
  writeExport(
    pathOf(target),
    contents[kind](),
    [...source.uris, ...(predicted ? [predicted.uri] : [])].map(pathOf),
  );
  return { notes };
}

function locate(
  params: On<{ document: Document; reading: ReadingOptions; line: number; character: number }>,
  context: AnalysisContext,
): ColumnSummary | null {
  const { table, document, reading, line, character } = params;
  const text = context.remember('text', () =>
    indexText([...sourceOf(document, reading, context).chunks()].join('')),
  );
  const column = columnAt(table, text, line, character);
  return column && context.remember(`summary ${column.name}`, () => columnSummary(column));
}

const requests: { [N in RequestName]: (params: On<ParamsOf<N>>, context: AnalysisContext) => ResultOf<N> } = {
  inspect: ({ table }, context) => context.remember('inspect', () => inspect(table)),
  mixing: ({ table, options }, context) => mixing(table, options, context),
  dependenceMap: ({ table, options, lag }) => dependenceAt(table, options, lag),
  overview: ({ table, column, options }, context) => overview(table, column, options, context),
  fit: ({ table, options }, context) => fit(table, options, context).report,
  export: exportFile,
};

/** All that a worker can be asked to do. */
export const tasks = { ...requests, read, locate };

export type TaskName = keyof typeof tasks;
export type TaskInput<N extends TaskName> = Parameters<(typeof tasks)[N]>[0];
export type TaskOutput<N extends TaskName> = ReturnType<(typeof tasks)[N]>;
