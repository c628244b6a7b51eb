import { setTimeout as delay } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { LRUCache } from 'lru-cache';
import type { Hover, HoverParams, Position, TextDocuments } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { analyses, filesIn, type Question } from '../contract/analyses';
import {
  type HoverExtras,
  type ParamsOf,
  questionsIn,
  type RequestName,
  type ResultOf,
  type Source,
} from '../contract/protocol';
import type { ColumnSummary } from '../contract/reports/inspect';
import type { ColumnOverview } from '../contract/reports/columns';
import { chosenColumns, overviewKey } from '../contract/options/columns';
import { hoverText } from './hover-text';
import { type Caller, Lane } from './lane';
import { type OpenTable, Tables } from './tables';
import type { TaskInput, TaskName } from './tasks';

/** How long a hover waits for the file, and then for β, before it shows what it has. */
const HOVER_WAIT = { table: 2500, overview: 1000, upToRows: 200_000 };
/** V8 feels no pressure from shared memory, so dropped tables are collected by hand once they add up to this. */
const COLLECT_AFTER = 48 * 2 ** 20;
/** Together the 4 GB that a desktop editor's process has for all its heaps. A large JSON document or sheet needs the most. */
const HEAP_MEGABYTES = { reading: 2048, other: 512 };

const unattended: () => Caller = () => ({ signal: new AbortController().signal, onProgress() {} });

/** Hands each request to a worker. Nothing is computed here. */
export class Service {
  private readonly lanes = {
    mixing: new Lane(HEAP_MEGABYTES.other),
    fit: new Lane(HEAP_MEGABYTES.other),
    quick: new Lane(HEAP_MEGABYTES.other),
    columns: new Lane(HEAP_MEGABYTES.other),
    reading: new Lane(HEAP_MEGABYTES.reading),
  };
  private readonly overviews = new LRUCache<string, Promise<ColumnOverview>>({ max: 5000 });
  private readonly tables: Tables;
  private droppedBytes = 0;

  constructor(buffers: TextDocuments<TextDocument>) {
    this.tables = new Tables(buffers, this.lanes.reading, (bytes) => this.noteDropped(bytes));
  }

  warmUp(): void {
    this.lanes.mixing.start();
  }

  private laneFor(name: RequestName, params: ParamsOf<RequestName>): Lane {
    const { mixing, fit, columns, reading } = this.lanes;
    if (questionsIn(name, params).some(({ analysis }) => analysis === 'fit')) return fit;
    if (name === 'overview') return columns.load <= reading.load ? columns : reading;
    return mixing;
  }

  async answer<N extends RequestName>(name: N, params: ParamsOf<N>, caller: Caller): Promise<ResultOf<N>> {
    const open = await this.tables.open(params.source, this.laneFor(name, params), caller);
    if (name === 'overview')
      return this.overviewOf(open, params as ParamsOf<'overview'>, caller) as Promise<ResultOf<N>>;
    if (name === 'columnAt') {
      const { source, line, character } = params as ParamsOf<'columnAt'>;
      const column = await this.locate(open, source, { line, character });
      return (column?.measured ? column.name : null) as ResultOf<N>;
    }
    const questions = questionsIn(name, params);
    const others = questions.flatMap(filesIn).map((uri) => this.tables.documentAt(uri));
    const task: TaskName = name in analyses ? 'analyse' : (name as TaskName);
    const known = await this.overviewsFor(questions, open, params.source, caller);
    const input = { ...params, table: open.table, questions, others, known } as TaskInput<TaskName>;
    return this.laneFor(name, params).run(task, input, open.id, caller) as Promise<ResultOf<N>>;
  }

  private locate(
    { id, table }: OpenTable,
    { uris, reading }: Source,
    { line, character }: Position,
  ): Promise<ColumnSummary | null> {
    const where = { table, document: this.tables.documentAt(uris[0]), reading, line: line + 1, character };
    return this.lanes.quick.run('locate', where, id, unattended());
  }

  /** The rows of a table of columns are made in other lanes, and are handed on so that none is made twice. */
  private async overviewsFor(
    questions: Question[],
    open: OpenTable,
    source: Source,
    caller: Caller,
  ): Promise<Map<string, unknown>> {
    const known = new Map<string, unknown>();
    const options = questions.find((question) => question.analysis === 'columns')?.options;
    for (const column of options ? chosenColumns(open.table.columns, options) : []) {
      // A column that fails here fails again in the analysis, which says why.
      const overview = await this.overviewOf(open, { source, column, options: options! }, caller).catch(
        () => null,
      );
      if (overview) known.set(overviewKey(column, options!), overview);
    }
    return known;
  }

  /** Shared by hovers and the Columns tab. One whose first caller cancelled is started again for the next. */
  private async overviewOf(
    { id, table }: OpenTable,
    params: ParamsOf<'overview'>,
    caller: Caller,
  ): Promise<ColumnOverview> {
    const key = `${id} ${overviewKey(params.column, params.options)}`;
    const known = await this.overviews.get(key)?.catch(() => undefined);
    if (known) return known;
    const started = this.laneFor('overview', params).run('overview', { ...params, table }, id, caller);
    this.overviews.set(key, started);
    return started;
  }

  /** Work that a hover starts goes on after it, so that the next hover finds it done. */
  async hover({
    textDocument: { uri },
    position,
    reading = {},
    options = {},
  }: HoverParams & HoverExtras): Promise<Hover | null> {
    const source = { uris: [uri], reading };
    const open = await Promise.race([
      this.tables.open(source, this.lanes.quick, unattended()),
      delay(HOVER_WAIT.table, null, { ref: false }),
    ]);
    if (!open)
      return {
        contents: { kind: 'markdown', value: 'MixLens is reading this file. Hover again in a moment.' },
      };
    const column = await this.locate(open, source, position);
    if (!column) return null;

    const { timeColumn, groupColumn, step } = open.table.timeline;
    const isSeries =
      (column.kind === 'number' || column.kind === 'category') &&
      column.name !== timeColumn &&
      column.name !== groupColumn;
    const estimate = isSeries
      ? this.overviewOf(open, { source, column: column.name, options }, unattended()).catch(() => null)
      : null;
    const overview = await Promise.race([
      estimate,
      delay(open.table.rows > HOVER_WAIT.upToRows ? 20 : HOVER_WAIT.overview, 'pending' as const, {
        ref: false,
      }),
    ]);
    return { contents: { kind: 'markdown', value: hoverText(uri, column, overview, step) } };
  }

  private noteDropped(bytes: number): void {
    if ((this.droppedBytes += bytes) < COLLECT_AFTER) return;
    this.droppedBytes = 0;
    setImmediate(() => {
      for (const lane of Object.values(this.lanes)) lane.renew();
      setFlagsFromString('--expose-gc');
      runInNewContext('gc')();
    });
  }
}
