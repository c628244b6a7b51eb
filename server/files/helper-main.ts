// The thread that helper.ts starts. If it fails, the file is read without it, and any fault is reported from there.
import { openSync } from 'node:fs';
import { basename } from 'node:path';
import { workerData } from 'node:worker_threads';
import { laterRows } from '../table/later-rows';
import { countLineBreaks, wholeLines } from '../table/lines';
import { textOf } from './bytes';
import type { HelperJob } from './helper';

const { path, size, options, formats, headEnd, cut, port, done } = workerData as HelperJob;
try {
  // Node closes a worker's files when it ends.
  const descriptor = openSync(path, 'r');
  const text = (start: number, end: number): Iterable<string> =>
    textOf(descriptor, { start, end }, new TextDecoder('utf-8', { fatal: true }));
  const head = [...wholeLines(text(0, headEnd))];
  function* chunks(): Generator<string> {
    yield* head;
    yield* text(cut, size);
  }
  const source = { name: basename(path), size: headEnd + size - cut, chunks };
  port.postMessage(laterRows(source, options, formats, countLineBreaks(head.join(''))));
} finally {
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
}
