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

/** A worker that has not noticed its cancellation by then is ended. */
const PATIENCE = 300;
/** An idle worker is ended after this long, which frees all that it holds. */
const IDLE_LIFE = 5 * 60_000;

function stopped(error?: Error): UserError {
  return UserError.from(error) ?? new UserError('The analysis stopped unexpectedly. Try again.');
}

/** One worker and its queue. Work of one kind stays in one lane, where its earlier results are. */
export class Lane {
  /** Tasks that are running or waiting. */
  load = 0;
  private worker?: Worker;
  private last: Promise<unknown> = Promise.resolve();
  private idleTimer?: NodeJS.Timeout;

  /** Only objects count towards the heap. Columns and other typed arrays lie outside it. */
  constructor(private readonly heapMegabytes: number) {}

  run<N extends TaskName>(
    task: N,
    input: TaskInput<N>,
    tableId: number,
    caller: Caller,
  ): Promise<TaskOutput<N>> {
    this.load++;
    clearTimeout(this.idleTimer);
    const result = this.last.then(() => this.execute({ task, input, tableId }, caller));
    this.last = result
      .catch(() => {})
      .then(() => {
        if (--this.load === 0) this.idleTimer = setTimeout(() => this.retire(), IDLE_LIFE).unref();
      });
    return result as Promise<TaskOutput<N>>;
  }

  /** Starts the worker ahead of its first task. */
  start(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(join(__dirname, 'worker.js'), {
      resourceLimits: { maxOldGenerationSizeMb: this.heapMegabytes },
    });
    worker.on('error', () => {}).on('exit', () => this.worker === worker && (this.worker = undefined));
    worker.unref();
    return (this.worker = worker);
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
    request: Omit<ToWorker, 'cancelled'>,
    { signal, onProgress }: Caller,
  ): Promise<unknown> {
    signal.throwIfAborted();
    const worker = this.start();
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    let deadline: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      Atomics.store(cancelled, 0, 1);
      deadline = setTimeout(() => this.retire(), PATIENCE);
    };
    let forget = (): void => {};
    try {
      return await new Promise((resolve, reject) => {
        let failure: Error | undefined;
        const onError = (error: Error): void => void (failure = error);
        const onExit = (): void => reject(signal.aborted ? signal.reason : stopped(failure));
        const onMessage = (message: FromWorker): void => {
          if (message.type === 'progress') onProgress(message.progress);
          else if (message.type === 'done') resolve(message.output);
          else if (message.type === 'problem')
            reject(new UserError(message.problem.message, message.problem));
          else reject(message.type === 'fault' ? new Error(message.stack) : signal.reason);
        };
        worker.on('message', onMessage).on('error', onError).on('exit', onExit);
        forget = () => void worker.off('message', onMessage).off('error', onError).off('exit', onExit);
        signal.addEventListener('abort', cancel);
        worker.postMessage({ ...request, cancelled } satisfies ToWorker);
      });
    } finally {
      forget();
      clearTimeout(deadline);
      signal.removeEventListener('abort', cancel);
    }
  }
}
