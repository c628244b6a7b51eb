import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { CLI, mixlens, scratchFolder } from '../command-line';
import { autoregression, simulate } from '../simulate/processes';
import { csvOf } from '../tables';

const cwd = scratchFolder('memory');
afterAll(() => rmSync(cwd, { recursive: true }));

it.runIf(process.platform === 'linux')(
  'a fit runs in 64 GiB of address space, which holds six WebAssembly memories',
  () => {
    const [a, b] = [1, 2].map((seed) => simulate(autoregression(0.5), 300, seed));
    writeFileSync(
      join(cwd, 'small.csv'),
      csvOf({ a, y: a.map((value, t) => Math.sin(2 * value) + b[t] / 10) }),
    );
    const limited = `ulimit -v ${64 * 2 ** 20} && exec "$@"`;
    const command = [
      process.execPath,
      CLI,
      'fit',
      'small.csv',
      '--target',
      'y',
      '--inputs',
      'a',
      '--model',
      'kernel',
      '--json',
    ];
    const { stdout, stderr } = spawnSync('sh', ['-c', limited, 'sh', ...command], { cwd, encoding: 'utf8' });
    expect([stderr, JSON.parse(stdout).model]).toEqual(['', 'kernel']);
  },
);

it('a row export is streamed, so it fits in a heap that could not hold its cells', () => {
  const rows = 300_000;
  writeFileSync(
    join(cwd, 'long.csv'),
    csvOf({ x: simulate(autoregression(0.5), rows, 1).map((value) => Math.round(100 * value) / 100) }),
  );
  const { status } = mixlens(['mixing', 'long.csv', '--folds', 'folds.csv'], {
    cwd,
    nodeFlags: ['--max-old-space-size=32'],
  });
  expect([status, readFileSync(join(cwd, 'folds.csv'), 'utf8').split('\n').length]).toEqual([0, rows + 2]);
});
