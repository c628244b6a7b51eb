import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { debuglog } from 'node:util';
import { Worker } from 'node:worker_threads';
import type { AnalysisContext } from '../analysis/context';
import { boundedMemory } from '../analysis/memory';
import { chosenColumns, type ColumnsOptions, overviewKey } from '../contract/options/columns';
import type { ColumnOverview } from '../contract/reports/columns';
import { UserError } from '../contract/user-error';
import type { Table } from '../table/table';

/** What every thread is given. The table's values are in shared memory, so they are not copied. */
interface Job {
  table: Table;
  options: ColumnsOptions;
  columns: string[];
  /** How many of the columns some thread has taken. */
  taken: Int32Array;
}

/** Fitting a column's models costs as much as passing over this many rows. */
const ROWS_A_COLUMN = 10_000;
/** Each thread warms up the code anew, which takes as long as this many rows do. */
const ROWS_A_THREAD = 600_000;
/** Each thread holds some dozens of arrays as long as the table, so they get no more rows than this together. */
const MOST_ROWS_AT_ONCE = 8_000_000;

const debug = debuglog('mixlens');

function threadsFor(columns: number, rows: number): number {
  const paidFor = (columns * (ROWS_A_COLUMN + rows)) / ROWS_A_THREAD;
  return Math.floor(Math.min(availableParallelism(), columns, paidFor, MOST_ROWS_AT_ONCE / rows));
}

/** Takes the next column until none is left. */
export async function analyseShare(
  { table, options, columns, taken }: Job,
  deliver: (overview: ColumnOverview) => void,
): Promise<void> {
  const { overview } = await import('../analysis/columns/overview');
  for (let next = Atomics.add(taken, 0, 1); next < columns.length; next = Atomics.add(taken, 0, 1)) {
    const context: AnalysisContext = {
      progress: () => {},
      remember: boundedMemory(),
      readAlike: () => {
        throw new Error('An overview reads no other file.');
      },
    };
    try {
      deliver(overview(table, columns[next], options, context));
    } catch (error) {
      // Lack of memory ends the thread: it would recur with each column, after a full garbage collection.
      if (!(error instanceof UserError)) throw error;
    }
  }
}

/**
 * The columns' overviews by their keys, where there is enough work for several threads. What a thread fails at is
 * left out, and the analysis then computes it or says why it cannot. By then the threads have ended, and have given
 * back the address space of their WebAssembly memories.
 */
export async function overviewsFromThreads(
  table: Table,
  options: ColumnsOptions,
  progress: AnalysisContext['progress'],
): Promise<Map<string, ColumnOverview>> {
  const columns = chosenColumns(table.columns, options);
  const threads = threadsFor(columns.length, table.rows);
  const known = new Map<string, ColumnOverview>();
  if (threads < 2) return known;

  const job: Job = { table, options, columns, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const keep = (overview: ColumnOverview): void => {
    known.set(overviewKey(overview.column, options), overview);
    progress('Analysing the columns', Math.min(1, Atomics.load(job.taken, 0) / columns.length));
  };
  const failed = (error: unknown): void => debug('a thread failed: %s', error);
  const startWorker = (): Promise<unknown> =>
    new Promise((resolve) => {
      new Worker(join(__dirname, 'cli.js'), { workerData: job })
        .on('message', keep)
        .on('error', failed)
        .on('exit', resolve);
    });
  const workers = Array.from({ length: threads - 1 }, startWorker);
  await Promise.allSettled([...workers, analyseShare(job, keep).catch(failed)]);
  debug('%d threads analysed %d of %d columns', threads, known.size, columns.length);
  return known;
}
