import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { range } from 'd3-array';
import { afterAll, describe, expect, it } from 'vitest';
import { columns } from '../../server/analysis/columns/analysis';
import { CLI, mixlens, scratchFolder } from '../command-line';
import { silentContext } from '../context';
import { unitAr } from '../simulate/processes';
import { csvOf, readText } from '../tables';

const folder = scratchFolder('column-threads');
afterAll(() => rmSync(folder, { recursive: true }));

// Columns with too few values to fit count as work but cost none, which keeps the test quick.
const csv = csvOf(
  Object.fromEntries(
    range(240).map((k) => [
      `x${k}`,
      k % 60 ? range(300).map((t) => (t < 8 ? k + t * t : '')) : unitAr(0.5, 300, k + 1),
    ]),
  ),
);
const file = join(folder, 'wide.csv');
writeFileSync(file, csv);
const plain = () => JSON.parse(JSON.stringify(columns(readText(csv), {}, silentContext).series));
const env = { NODE_DEBUG: 'mixlens' };

describe.skipIf(availableParallelism() < 2)('columns in threads', () => {
  it('get the figures that one thread gives', () => {
    const { stdout, stderr } = mixlens(['columns', file, '--json'], { env });
    expect(stderr).toMatch(/threads analysed (\d+) of \1 columns/);
    expect(JSON.parse(stdout).series).toEqual(plain());
  });

  it('are not started for a few columns', () => {
    expect(mixlens(['columns', file, '--column', 'x0,x60'], { env })).toMatchObject({
      status: 0,
      stderr: '',
    });
  });

  it.runIf(process.platform === 'linux')(
    'leave to the main thread what they have no address space for',
    () => {
      const limited = `ulimit -v ${64 * 2 ** 20}; exec "$@"`;
      const args = ['-c', limited, 'sh', process.execPath, CLI, 'columns', file, '--json'];
      const { stdout, stderr } = spawnSync('sh', args, { encoding: 'utf8', env: { ...process.env, ...env } });
      expect(stderr).toContain('threads analysed');
      expect(JSON.parse(stdout).series).toEqual(plain());
    },
  );
});
