// The code of the Intervals tab, run in arch and in R's boot. On a short memory it must agree with MixLens's interval.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { range } from 'd3-array';
import { analysis } from '../../server/analysis/interval/analysis';
import type { IntervalOptions } from '../../server/contract/options/interval';
import { silentContext } from '../context';
import { unitAr } from '../simulate/processes';
import { tableOf } from '../tables';

const { PYTHON = 'python', ARCH_PYTHON = PYTHON, RSCRIPT = 'Rscript' } = process.env;
const rows = range(600);
const x = [...unitAr(0.3, 600, 1)];
const other = [...unitAr(0.3, 600, 2)].map((value, t) => value + x[t]);

const cases: [IntervalOptions, number[]][] = [
  [{ statistic: 'mean' }, rows],
  [{ statistic: 'quantile', probability: 0.25 }, rows],
  [{ statistic: 'sd' }, rows],
  [{ statistic: 'sharpe' }, rows],
  [{ statistic: 'trend' }, rows],
  [{ statistic: 'correlation', with: 'other' }, other],
  [{ statistic: 'difference', with: 'other' }, other],
  [{ statistic: 'difference', split: '300' }, rows.map((row) => Number(row >= 300))],
];

for (const [options, y] of cases) {
  const { report } = analysis.run(tableOf({ x, other }), { columns: ['x'], ...options }, silentContext);
  const [{ snippets, estimate, lower, upper }] = report.intervals;
  const programs = {
    arch: [ARCH_PYTHON, `x = [${x}]\ny = [${y}]`],
    tsboot: [RSCRIPT, `x <- c(${x.join(',\n')})\ny <- c(${y.join(',\n')})`],
  };
  for (const [id, [program, setUp]] of Object.entries(programs)) {
    test(`${id}: ${Object.values(options).join(' ')}`, () => {
      const input = `${setUp}\n${snippets.find((snippet) => snippet.id === id)!.code}`;
      const printed = execFileSync(program, ['-'], { input, encoding: 'utf8' });
      const [low, high] = printed.match(/-?\d+\.\d*(?:e-\d+)?/g)!.map(Number);
      const ratio = (high - low) / (upper! - lower!);
      assert.ok(low < estimate && estimate < high && ratio > 0.5 && ratio < 1.5, printed);
    });
  }
}
