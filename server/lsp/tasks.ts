import { basename, dirname, relative } from 'node:path';
import { URI } from 'vscode-uri';
import type { Outcome } from '../analysis/analysis';
import { overview } from '../analysis/columns/overview';
import type { AnalysisContext } from '../analysis/context';
import { exportOf, type Origin, pageOf } from '../analysis/exports';
import { columnSummary } from '../analysis/inspect/analysis';
import { dependenceMap } from '../analysis/mixing/dependence-map';
import { loadAnalysis } from '../analysis/registry';
import type { AnalysisName, Question } from '../contract/analyses';
import type { ReadingOptions } from '../contract/options/reading';
import type { ParamsOf, ResultOf, Source } from '../contract/protocol';
import type { ColumnSummary } from '../contract/reports/inspect';
import type { Note } from '../contract/reports/notes';
import type { Part } from '../contract/reports/parts';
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

async function outcomeOf(
  { analysis, options }: Question,
  params: On<object>,
  context: TaskContext,
): Promise<Outcome<AnalysisName>> {
  return (await loadAnalysis(analysis)).run(params.table, options, lent(params, context));
}

/** As seen from the first file's folder, so that a report that is passed on tells nothing of the machine. */
function originOf({ uris, reading }: Source): Origin {
  const paths = uris.map(pathOf);
  return { paths: paths.map((path) => relative(dirname(paths[0]), path)), reading };
}

/** An analysis that has no answer does not hold back the others. Its section says why. */
async function pageFor(
  params: On<{ questions: Question[] }>,
  context: TaskContext,
): Promise<{ content: Content; notes: Note[] }> {
  const { table, source, questions } = params;
  const answers: { question: Question; parts: Part[] }[] = [];
  const notes: Note[] = [];
  for (const question of questions) {
    try {
      const outcome = await outcomeOf(question, params, context);
      answers.push({ question, parts: outcome.parts() });
      notes.push(...outcome.report.notes);
    } catch (error) {
      const message = UserError.from(error)?.message;
      if (message === undefined || questions.length === 1) throw error;
      const title = `${question.analysis}: no answer`;
      answers.push({ question, parts: [{ type: 'lead', title, summary: message, findings: [] }] });
      notes.push({ message: `One analysis has no answer. ${message}` });
    }
  }
  return { content: pageOf(table, answers, originOf(source)), notes };
}

async function contentFor(
  params: On<ParamsOf<'export'>>,
  context: TaskContext,
): Promise<{ content: Content; notes: Note[] }> {
  const { kind, table, source, questions } = params;
  if (kind === 'html') return pageFor(params, context);
  const outcome = await outcomeOf(questions[0], params, context);
  return {
    content: exportOf(kind, table, questions[0], outcome, originOf(source)),
    notes: outcome.report.notes,
  };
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
  const { content, notes } = await contentFor(params, context);
  save(params, content, context);
  // The panel already shows the table's own notes.
  const shown = new Set(params.table.notes.map(({ message }) => message));
  return { notes: notes.filter(({ message }) => !shown.has(message)) };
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
    (await outcomeOf(params.questions[0], params, context)).report,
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
