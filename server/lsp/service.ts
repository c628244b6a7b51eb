import { setTimeout as delay } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Hover, HoverParams, Position, TextDocuments } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { analyses, filesIn, type Question } from '../contract/analyses';
import { chosenColumns, listedColumns, overviewKey } from '../contract/options/columns';
import {
  type HoverExtras,
  type ParamsOf,
  questionsIn,
  type RequestName,
  type ResultOf,
  type Source,
} from '../contract/protocol';
import type { ColumnOverview, Overview } from '../contract/reports/columns';
import type { ColumnSummary } from '../contract/reports/inspect';
import { hoverText } from './hover-text';
import { type Caller, Lane } from './lane';
import { Overviews } from './overviews';
import { type OpenTable, Tables } from './tables';
import type { TaskInput, TaskName } from './tasks';

/** How many milliseconds a hover waits for the file, and then for β, before it shows what it has. */
const HOVER_WAIT = { table: 2500, overview: 1000, overviewOfLongTable: 20 };
/** With more rows β would hardly be ready in time, so a hover takes it only if it is known already. */
const LONG_TABLE = 200_000;
/** V8 feels no pressure from shared memory, so dropped tables are collected by hand once they add up to this. */
const COLLECT_AFTER = 48 * 2 ** 20;
/** Together the 4 GB that a desktop editor's process has for all its heaps. A large JSON document or sheet needs the most. */
const HEAP_MEGABYTES = { reading: 2048, other: 512 };

const unattended = (): Caller => ({ signal: new AbortController().signal, onProgress() {} });

const orAfter = <T, Late>(milliseconds: number, work: Promise<T>, late: Late): Promise<T | Late> =>
  Promise.race([work, delay(milliseconds, late, { ref: false })]);

const markdown = (value: string): Hover => ({ contents: { kind: 'markdown', value } });

/** Hands each request to a worker. Nothing is computed here. */
export class Service {
  private readonly lanes = {
    mixing: new Lane(HEAP_MEGABYTES.other),
    fit: new Lane(HEAP_MEGABYTES.other),
    hover: new Lane(HEAP_MEGABYTES.other),
    columns: new Lane(HEAP_MEGABYTES.other),
    reading: new Lane(HEAP_MEGABYTES.reading),
  };
  private readonly overviews = new Overviews(this.lanes.mixing, this.lanes.columns);
  private readonly tables: Tables;
  private droppedBytes = 0;

  constructor(buffers: TextDocuments<TextDocument>) {
    this.tables = new Tables(buffers, this.lanes.reading, (bytes) => this.noteDropped(bytes));
    // Every first request needs this worker, which loads while the client is still shaking hands.
    this.lanes.mixing.start();
  }

  async answer<N extends RequestName>(name: N, params: ParamsOf<N>, caller: Caller): Promise<ResultOf<N>>;
  async answer(name: RequestName, params: ParamsOf<RequestName>, caller: Caller): Promise<unknown> {
    const questions = questionsIn(name, params);
    const lane = this.laneFor(name, questions);
    // Its worker loads while the file is read.
    lane.start();
    const open = await this.tables.open(params.source, lane, caller);
    if (name === 'overview') return this.overview(open, params as ParamsOf<'overview'>, caller);
    if (name === 'columnAt') {
      const column = await this.locate(open, params.source, params as ParamsOf<'columnAt'>);
      return column?.measured ? column.name : null;
    }
    const others = questions.flatMap(filesIn).map((uri) => this.tables.documentAt(uri));
    const known = await this.overviewsFor(open, questions, caller);
    const task = name in analyses ? 'analyse' : (name as TaskName);
    return lane.run(task, { ...params, questions, others, known } as TaskInput<TaskName>, open, caller);
  }

  /** Work that a hover starts goes on after it, so that the next hover finds it done. */
  async hover({
    textDocument: { uri },
    position,
    reading = {},
    options = {},
  }: HoverParams & HoverExtras): Promise<Hover | null> {
    const source = { uris: [uri], reading };
    const open = await orAfter(
      HOVER_WAIT.table,
      this.tables.open(source, this.lanes.hover, unattended()),
      null,
    );
    if (!open) return markdown('MixLens is reading this file. Hover again in a moment.');
    const column = await this.locate(open, source, position);
    if (!column) return null;

    const { timeColumn, groupColumn, step } = open.table.timeline;
    const isSeries =
      (column.kind === 'number' || column.kind === 'category') &&
      column.name !== timeColumn &&
      column.name !== groupColumn;
    if (!isSeries) return markdown(hoverText(uri, column, null, step));
    const wait = open.table.rows > LONG_TABLE ? HOVER_WAIT.overviewOfLongTable : HOVER_WAIT.overview;
    const estimate = this.overviews.of(open, column.name, options, unattended()).catch(() => null);
    return markdown(hoverText(uri, column, await orAfter(wait, estimate, 'pending' as const), step));
  }

  private laneFor(name: RequestName, questions: Question[]): Lane {
    if (name === 'columnAt') return this.lanes.hover;
    return questions.some(({ analysis }) => analysis === 'fit') ? this.lanes.fit : this.lanes.mixing;
  }

  private locate(
    open: OpenTable,
    { uris, reading }: Source,
    { line, character }: Position,
  ): Promise<ColumnSummary | null> {
    const where = { document: this.tables.documentAt(uris[0]), reading, line: line + 1, character };
    return this.lanes.hover.run('locate', where, open, unattended());
  }

  private overview(open: OpenTable, { options }: ParamsOf<'overview'>, caller: Caller): Promise<Overview> {
    return this.overviews.ofAll(
      open,
      listedColumns(open.table.columns),
      options,
      caller.signal,
      (partial) => {
        const fraction = (partial.columns.length + partial.failed.length) / partial.total;
        caller.onProgress({ message: 'Analysing the columns', fraction, partial });
      },
    );
  }

  /** The rows of a table of columns are handed to its analysis, so that none is made twice. */
  private async overviewsFor(
    open: OpenTable,
    questions: Question[],
    { signal }: Caller,
  ): Promise<Map<string, ColumnOverview>> {
    const options = questions.find((question) => question.analysis === 'columns')?.options;
    if (!options) return new Map();
    const chosen = chosenColumns(open.table.columns, options);
    // A column that fails here fails again in the analysis, which says why.
    const { columns } = await this.overviews.ofAll(open, chosen, options, signal);
    return new Map(columns.map((overview) => [overviewKey(overview.column, options), overview]));
  }

  private noteDropped(bytes: number): void {
    this.droppedBytes += bytes;
    if (this.droppedBytes < COLLECT_AFTER) return;
    this.droppedBytes = 0;
    setImmediate(() => {
      for (const lane of Object.values(this.lanes)) lane.renew();
      setFlagsFromString('--expose-gc');
      runInNewContext('gc')();
    });
  }
}
