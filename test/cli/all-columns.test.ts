import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { mixlens, reportOf, scratchFolder } from '../command-line';
import { unitAr } from '../simulate/processes';
import { csvOf } from '../tables';

const folder = scratchFolder('all-columns');
afterAll(() => rmSync(folder, { recursive: true }));
const files = [1, 2].map((chain) => {
  const path = join(folder, `run_${chain}.csv`);
  writeFileSync(path, csvOf({ mu: unitAr(0.3, 500, chain), '=tau': unitAr(0.6, 500, 10 + chain) }));
  return path;
});

it("gives each column the figures of that column's own report", () => {
  const { series } = reportOf('mixing', ...files, '--all-columns');
  const [{ n, verdict, ess, essMean, rhat, blocks }] = reportOf(
    'mixing',
    ...files,
    '--column',
    '=tau',
  ).series;
  expect(series).toMatchObject([
    { column: 'mu' },
    { column: '=tau', n, verdict, ess, essMean, rhat, blocks },
  ]);
});

it('writes the table as CSV, in which a name is no formula, and as a page with the plots', () => {
  const page = mixlens(['columns', ...files, '--html', '-', '--plot', 'mu']).stdout;
  expect(page).toMatch(/<th>R-hat<\/th>.*Traces of mu.*Ranks of mu/s);
  const lines = mixlens(['columns', ...files, '--csv', '-'])
    .stdout.trim()
    .split('\n');
  expect(lines.map((line) => line.split(',', 2))).toEqual([
    ['column', 'n'],
    ['mu', '1000'],
    [`"'=tau"`, '1000'],
  ]);
});
