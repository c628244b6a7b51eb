import { overview } from '../analysis/columns/overview';
import { columnSummary } from '../analysis/inspect/analysis';
import { dependenceMap } from '../analysis/mixing/dependence-map';
import type { MixingOptions } from '../contract/options/mixing';
import type { ReadingOptions } from '../contract/options/reading';
import type { ParamsOf } from '../contract/protocol';
import type { ColumnSummary } from '../contract/reports/inspect';
import { columnAt, indexText } from '../table/column-at';
import { chunksOf } from '../table/lines';
import { readTable } from '../table/read';
import type { Table } from '../table/table';
import { type Document, openDocuments } from './documents';
import { exportFile, saveChart } from './exports';
import { type Asked, outcomeOf, type TaskContext, withoutOtherFiles } from './questions';

async function read(
  { documents, reading }: { documents: Document[]; reading: ReadingOptions },
  context: TaskContext,
): Promise<Table> {
  return readTable(await openDocuments(documents, reading, context), reading);
}

/** The column at a 1-based line and a 0-based character. */
async function locate(
  place: { document: Document; reading: ReadingOptions; line: number; character: number },
  context: TaskContext,
  table: Table,
): Promise<ColumnSummary | null> {
  const { document, reading, line, character } = place;
  const [source] = await openDocuments([document], reading, context);
  if (!('blocks' in source) || source.origin) return null;
  const text = context.remember('text', () => indexText([...chunksOf(source)].join('')), 2 * source.size);
  const column = columnAt(table, text, line, character);
  return column && context.remember(`summary ${column.name}`, () => columnSummary(column));
}

/** All that a worker can be asked to do. */
export const tasks = {
  read,
  locate,
  analyse: async (asked: Asked, context: TaskContext, table: Table) =>
    (await outcomeOf(asked.questions[0], asked, context, table)).report,
  dependenceMap: ({ options, lag }: ParamsOf<'dependenceMap'>, context: TaskContext, table: Table) =>
    dependenceMap(table, options, lag, withoutOtherFiles(context)),
  overview: (
    { column, options }: { column: string; options: MixingOptions },
    context: TaskContext,
    table: Table,
  ) => overview(table, column, options, withoutOtherFiles(context)),
  export: exportFile,
  saveChart,
};

export type TaskName = keyof typeof tasks;
export type TaskInput<N extends TaskName> = Parameters<(typeof tasks)[N]>[0];
export type TaskOutput<N extends TaskName> = Awaited<ReturnType<(typeof tasks)[N]>>;
