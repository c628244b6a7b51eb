import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Progress } from '../contract/protocol';
import { UserError } from '../contract/user-error';
import type { TaskInput, TaskName, TaskOutput } from './tasks';
import type { FromWorker, ToWorker } from './worker-messages';

export interface Caller {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** A worker that has not noticed its cancellation after so many milliseconds is ended. */
const PATIENCE = 300;
/** An idle worker is ended after this long, which frees all that it holds. */
const IDLE_LIFE = 5 * 60_000;

/** What the worker answers to the task that it was just sent. */
function outputOf(worker: Worker, { signal, onProgress }: Caller): Promise<unknown> {
  return new Promise((resolve, reject) => {
    let failure: UserError | null = null;
    const stopListening = (): void =>
      void worker.off('message', onMessage).off('error', onError).off('exit', onExit);
    const onError = (error: Error): void => {
      failure = UserError.from(error);
    };
    const onExit = (): void => {
      stopListening();
      if (signal.aborted) reject(signal.reason);
      else reject(failure ?? new UserError('The analysis stopped unexpectedly. Try again.'));
    };
    const onMessage = (message: FromWorker): void => {
      if (message.type === 'progress') return onProgress(message.progress);
      stopListening();
      if (message.type === 'done') resolve(message.output);
      else if (message.type === 'problem') reject(new UserError(message.problem.message, message.problem));
      else reject(message.type === 'fault' ? new Error(message.stack) : signal.reason);
    };
    worker.on('message', onMessage).on('error', onError).on('exit', onExit);
  });
}

/** The table that a task is about. One that is still to be read has only its id. */
type Subject = Pick<ToWorker, 'table'> & { id: number };

/** One worker and its queue. Work of one kind stays in one lane, where its earlier results are. */
export class Lane {
  /** Tasks that are running or waiting. */
  private load = 0;
  private worker?: Worker;
  /** The id of the table that each worker was sent last. */
  private readonly heldTables = new WeakMap<Worker, number>();
  private last: Promise<unknown> = Promise.resolve();
  private idleTimer?: NodeJS.Timeout;

  /** Only objects count towards the heap. Columns and other typed arrays lie outside it. */
  constructor(private readonly heapMegabytes: number) {}

  get idle(): boolean {
    return this.load === 0;
  }

  run<N extends TaskName>(
    task: N,
    input: TaskInput<N>,
    subject: Subject,
    caller: Caller,
  ): Promise<TaskOutput<N>> {
    this.load++;
    clearTimeout(this.idleTimer);
    const result = this.last
      .then(() => this.execute({ task, input }, subject, caller))
      .finally(() => {
        this.load--;
        if (this.idle) this.idleTimer = setTimeout(() => this.retire(), IDLE_LIFE).unref();
      });
    this.last = result.catch(() => {});
    return result as Promise<TaskOutput<N>>;
  }

  /** Starts the worker ahead of its first task. */
  start(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(join(__dirname, 'worker.js'), {
      resourceLimits: { maxOldGenerationSizeMb: this.heapMegabytes },
    });
    // The task that is running reports an error.
    worker.on('error', () => {});
    worker.on('exit', () => {
      if (this.worker === worker) this.worker = undefined;
    });
    worker.unref();
    this.worker = worker;
    return worker;
  }

  /** Ends the worker once it has done what is queued, so that it lets go of the tables it has seen. */
  renew(): void {
    this.last = this.last.then(() => this.retire());
  }

  private retire(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }

  private async execute(
    request: Pick<ToWorker, 'task' | 'input'>,
    { id, table }: Subject,
    caller: Caller,
  ): Promise<unknown> {
    caller.signal.throwIfAborted();
    const worker = this.start();
    const held = this.heldTables.get(worker) === id;
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    worker.postMessage({
      ...request,
      tableId: id,
      table: held ? undefined : table,
      cancelled,
    } satisfies ToWorker);
    if (table) this.heldTables.set(worker, id);

    let deadline: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      Atomics.store(cancelled, 0, 1);
      deadline = setTimeout(() => this.retire(), PATIENCE);
    };
    caller.signal.addEventListener('abort', cancel);
    try {
      return await outputOf(worker, caller);
    } finally {
      clearTimeout(deadline);
      caller.signal.removeEventListener('abort', cancel);
    }
  }
}
