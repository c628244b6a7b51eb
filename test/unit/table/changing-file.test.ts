import { appendFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { diskFile } from '../../../server/files/disk-file';
import { openSources } from '../../../server/files/open-sources';
import { readTable } from '../../../server/table/read';
import { scratchFolder } from '../../command-line';

const folder = scratchFolder('changing');
afterAll(() => rmSync(folder, { recursive: true }));
const path = join(folder, 'log.csv');
const ROWS = 600_000;

/** Makes the change once this share of the file has been read. */
async function readWhile(change: () => void, share = 0.5) {
  writeFileSync(path, `x\n${'1.5\n2.5\n'.repeat(ROWS / 2)}`);
  let done = false;
  const progress = (_: string, read: number) => read >= share && !done && (change(), (done = true));
  return readTable(await openSources([diskFile(path)], {}, progress), {});
}

it.each(
  Object.entries({
    'appended to': () => appendFileSync(path, '9\n'),
    deleted: () => rmSync(path),
    renamed: () => renameSync(path, `${path}.old`),
  }),
)('a file that is %s during a read gives the rows that it had', async (_, change) =>
  expect((await readWhile(change)).rows).toBe(ROWS),
);

it.each(
  Object.entries({
    truncated: () => truncateSync(path, 100),
    rewritten: () => writeFileSync(path, `y\n${'7.25\n'.repeat(ROWS)}`),
  }),
)('a file that is %s during a read says so', (_, change) =>
  expect(readWhile(change)).rejects.toThrow(/changed while it was being read/),
);

it('a file that is gone before its rows are read says so', () =>
  expect(readWhile(() => rmSync(path), 0)).rejects.toThrow(/no such file/));
