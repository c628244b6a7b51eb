import { dirname, relative, sep } from 'node:path';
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
import { writeExports } from '../files/write-export';
import { columnAt, indexText } from '../table/column-at';
import { readTable } from '../table/read';
import { readingAlike } from '../table/schema';
import type { Table } from '../table/table';
import { type Document, openDocuments, pathOf } from './documents';

export type TaskContext = Omit<AnalysisContext, 'readAlike'>;

async function read(
  { documents, reading }: { documents: Document[]; reading: ReadingOptions },
  context: TaskContext,
): Promise<Table> {
  return readTable(await openDocuments(documents, reading, context), reading);
}

/** `others` are the files that the options name, and `known` what other workers have computed. */
type On<P> = P & { table: Table; source: Source; others?: Document[]; known?: Map<string, unknown> };

async function lent(
  { source, others = [], known }: On<object>,
  context: TaskContext,
): Promise<AnalysisContext> {
  const opened = await openDocuments(others, { encoding: source.reading.encoding }, context);
  const sources = new Map(others.map(({ uri }, k) => [uri, opened[k]]));
  return {
    ...context,
    remember: <T>(key: string, compute: () => T, bytes?: number) =>
      (known?.get(key) as T | undefined) ?? context.remember(key, compute, bytes),
    readAlike: (table, file) => readTable([sources.get(file)!], readingAlike(table, source.reading)),
  };
}

async function outcomeOf(
  { analysis, options }: Question,
  params: On<object>,
  context: TaskContext,
): Promise<Outcome<AnalysisName>> {
  return (await loadAnalysis(analysis)).run(params.table, options, await lent(params, context));
}

/** As seen from the first file's folder, so that a report that is passed on tells nothing of the machine. */
function originOf({ uris, reading }: Source): Origin {
  const paths = uris.map(pathOf);
  return { paths: paths.map((path) => relative(dirname(paths[0]), path).replaceAll(sep, '/')), reading };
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

async function locate(
  params: { table: Table; document: Document; reading: ReadingOptions; line: number; character: number },
  context: TaskContext,
): Promise<ColumnSummary | null> {
  const { table, document, reading, line, character } = params;
  const [source] = await openDocuments([document], reading, context);
  if (!('chunks' in source) || source.origin) return null;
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
  dependenceMap: async (params: On<ParamsOf<'dependenceMap'>>, context: TaskContext) =>
    dependenceMap(params.table, params.options, params.lag, await lent(params, context)),
  overview: async (params: On<ParamsOf<'overview'>>, context: TaskContext) =>
    overview(params.table, params.column, params.options, await lent(params, context)),
  export: exportFile,
  saveChart(params: On<ParamsOf<'saveChart'>>, context: TaskContext): ResultOf<'saveChart'> {
    save(params, pngContent(params.base64), context);
    return { notes: [] };
  },
};

export type TaskName = keyof typeof tasks;
export type TaskInput<N extends TaskName> = Parameters<(typeof tasks)[N]>[0];
export type TaskOutput<N extends TaskName> = Awaited<ReturnType<(typeof tasks)[N]>>;
