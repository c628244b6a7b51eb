import {
  chmodSync,
  existsSync,
  lstatSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { mixlens, scratchFolder } from '../command-line';
import { autoregression, simulate } from '../simulate/processes';
import { csvOf } from '../tables';

const cwd = scratchFolder('overwriting');
afterAll(() => rmSync(cwd, { recursive: true }));
const write = (name: string, content: string) => writeFileSync(join(cwd, name), content);
const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
const run = (line: string) => mixlens(['mixing', ...line.split(' ')], { cwd });
const chain = csvOf({ x: simulate(autoregression(0.5), 300, 1) });
write('c2.csv', chain);
const posix = process.platform !== 'win32';

it('a glob after --html does not cost the first file', () => {
  write('c1.csv', chain);
  expect(run('--html c1.csv c2.csv')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/c1\.csv.*--force/),
  });
  expect(read('c1.csv')).toBe(chain);
  expect(run('--html c1.csv c2.csv --force').status).toBe(0);
  expect(read('c1.csv')).toMatch(/^<!doctype html>/);
});

it('an export replaces an earlier one of its kind, and of no other', () => {
  const all = 'c2.csv --html r.html --curve curve.csv --folds folds.csv';
  expect(run(all).status).toBe(0);
  const curve = read('curve.csv');
  // The long horizon leaves room for fewer folds.
  expect(run(`${all} --max-lag 3 --horizon 45`).status).toBe(0);
  expect(read('curve.csv')).not.toBe(curve);
  expect(run('c2.csv --html new.html --folds curve.csv').status).toBe(1);
  expect([read('curve.csv').slice(0, 10), existsSync(join(cwd, 'new.html'))]).toEqual(['column,lag', false]);
});

it.each([
  ['c2.csv --curve c2.csv --force', /never written to/],
  ['c2.csv --curve same.csv --folds ./same.csv', /Two exports/],
  ['c2.csv --curve - --json', /Two outputs/],
  ['c2.csv --html --json', /that is a flag/],
])('refuses %s', (line, message) => {
  expect(run(line)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
  expect(['same.csv', '--json', '-'].filter((name) => existsSync(join(cwd, name)))).toEqual([]);
});

it('- is standard output, which then holds nothing else', () => {
  expect(run('c2.csv --curve - --max-lag 2').stdout).toMatch(/^column,lag,beta.*\nx,1,.*\nx,2,.*\n$/);
});

it.runIf(posix)('a link stays a link, and a private file private', () => {
  symlinkSync('private.csv', join(cwd, 'link.csv'));
  run('c2.csv --curve link.csv --max-lag 1');
  chmodSync(join(cwd, 'private.csv'), 0o600);
  run('c2.csv --curve link.csv --max-lag 2');
  expect(lstatSync(join(cwd, 'link.csv')).isSymbolicLink()).toBe(true);
  expect([statSync(join(cwd, 'private.csv')).mode & 0o777, read('private.csv').split('\n').length]).toEqual([
    0o600, 4,
  ]);
});
