import { parentPort } from 'node:worker_threads';
import { boundedMemory } from '../analysis/memory';
import { UserError } from '../contract/user-error';
import type { TaskContext } from './questions';
import { tasks } from './tasks';
import type { FromWorker, ToWorker } from './worker-messages';

/** In milliseconds. */
const REPORT_EVERY = 100;
const remember = boundedMemory();

class Cancelled extends Error {}

const post = (message: FromWorker): void => parentPort!.postMessage(message);

function contextFor({ tableId, cancelled }: ToWorker): TaskContext {
  let nextReport = performance.now() + REPORT_EVERY;
  return {
    progress(message, fraction) {
      if (Atomics.load(cancelled, 0)) throw new Cancelled();
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + REPORT_EVERY;
      post({ type: 'progress', progress: { message, fraction } });
    },
    remember: (key, compute, bytes) => remember(`${tableId} ${key}`, compute, bytes),
  };
}

function failureOf(error: unknown): FromWorker {
  if (error instanceof Cancelled) return { type: 'cancelled' };
  const problem = UserError.from(error)?.toProblem();
  return problem
    ? { type: 'problem', problem }
    : { type: 'fault', stack: (error as Error).stack ?? String(error) };
}

let table: ToWorker['table'];

parentPort!.on('message', async (message: ToWorker) => {
  table = message.table ?? table;
  try {
    post({
      type: 'done',
      output: await tasks[message.task](message.input as never, contextFor(message), table!),
    });
  } catch (error) {
    post(failureOf(error));
  }
});
