import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { HandOver, LaterRows, Reading } from '../table/source';
import { lineStartAfter } from './bytes';

export interface HelperJob {
  path: string;
  size: number;
  options: Reading;
  formats: HandOver['formats'];
  /** Its own text is the bytes before `headEnd`, which tell it how the file is written, and those from `cut` on. */
  headEnd: number;
  cut: number;
  port: MessagePort;
  /** Becomes 1 once the answer is on the port. */
  done: Int32Array;
}

export interface Helper {
  cut: number;
  /** Null if it has no rows to offer, or takes longer than reading them here would. */
  rows(): LaterRows | null;
  stop(): void;
}

const WORTH_FROM = 2 ** 25;
const HEAD_BYTES = 2 ** 19;
/** About what one thread reads while the other starts. */
const HEAD_START = 2 ** 23;

/** Starts a thread on the later half of a large UTF-8 file. */
export function startHelper(
  descriptor: number,
  file: Pick<HelperJob, 'path' | 'size' | 'options' | 'formats'>,
): Helper | null {
  const script = join(__dirname, 'reader.js');
  if (file.size < WORTH_FROM || availableParallelism() < 2 || !existsSync(script)) return null;
  const headEnd = lineStartAfter(descriptor, HEAD_BYTES);
  const cut = lineStartAfter(descriptor, Math.floor((file.size + HEAD_START) / 2));
  if (Number.isNaN(headEnd + cut)) return null;
  const { port1, port2 } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  const job: HelperJob = { ...file, headEnd, cut, port: port2, done };
  const worker = new Worker(script, { workerData: job, transferList: [port2] }).on('error', () => {});
  worker.unref();
  const started = performance.now();
  return {
    cut,
    rows() {
      Atomics.wait(done, 0, 0, (performance.now() - started) / 2);
      return receiveMessageOnPort(port1)?.message ?? null;
    },
    stop() {
      port1.close();
      void worker.terminate();
    },
  };
}
