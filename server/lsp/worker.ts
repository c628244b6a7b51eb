import { parentPort } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import type { AnalysisContext } from '../analysis/context';
import { UserError } from '../user-error';
import { tasks } from './tasks';
import type { FromWorker, ToWorker } from './worker-messages';

const REPORT_EVERY = 100;
/** Fits and texts are as large as their file, and all else is small. */
const memory = new LRUCache<string, { value: unknown }>({
  maxSize: 1500,
  sizeCalculation: (_, key) => (/^\d+ (?:fit|text)/.test(key) ? 600 : key.includes('drawings') ? 20 : 1),
});

class Cancelled extends Error {}

const post = (message: FromWorker): void => parentPort!.postMessage(message);

function contextFor({ tableId, cancelled }: ToWorker): AnalysisContext {
  let nextReport = performance.now() + REPORT_EVERY;
  return {
    progress(message, fraction) {
      if (Atomics.load(cancelled, 0)) throw new Cancelled();
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + REPORT_EVERY;
      post({ type: 'progress', progress: { message, fraction } });
    },
    remember<T>(name: string, compute: () => T): T {
      const key = `${tableId} ${name}`;
      const entry = memory.get(key) ?? { value: compute() };
      memory.set(key, entry);
      return entry.value as T;
    },
  };
}

parentPort!.on('message', (message: ToWorker) => {
  try {
    post({ type: 'done', output: tasks[message.task](message.input as never, contextFor(message)) });
  } catch (error) {
    const problem = UserError.from(error)?.toProblem();
    if (error instanceof Cancelled) post({ type: 'cancelled' });
    else
      post(
        problem
          ? { type: 'problem', problem }
          : { type: 'fault', stack: (error as Error).stack ?? String(error) },
      );
  }
});
