// npm run test:snippets: runs each snippet in the real library. PYTHON, ARCH_PYTHON and RSCRIPT name the programs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { mean } from 'd3-array';
import { snippetsFor } from '../../server/export/snippets';
import { autoregression, simulate } from '../simulate/processes';
import { reportOn } from '../tables';
import './intervals';

const { PYTHON = 'python', ARCH_PYTHON = PYTHON, RSCRIPT = 'Rscript' } = process.env;
const x = simulate(autoregression(0.5), 2000, 1);
const report = reportOn(x);
const blocks = report.blocks!;

/** The numbers that the snippet prints. */
function run(name: string, program: string, setUp: string) {
  const { code } = snippetsFor({ ...report, column: 'it\'s "x"\n' }).find(({ id }) => id === name)!;
  const input = `${setUp}\n${code}`;
  return execFileSync(program, ['-'], { input, encoding: 'utf8' })
    .match(/-?\d+(?:\.\d+)?(?:e-\d+)?/g)!
    .map(Number);
}
const list = `x = [${x}]`;

function expectInterval([low, high]: number[]) {
  // The mean of an AR 0.5 has a standard error of 2/√n.
  const half = (1.96 * 2) / Math.sqrt(x.length);
  assert.ok(
    Math.abs((low + high) / 2 - mean(x)!) < half / 4 && Math.abs((high - low) / 2 / half - 1) < 0.25,
    `${low} to ${high}`,
  );
}

test('arch', () => expectInterval(run('arch', ARCH_PYTHON, list)));
test('boot', () => expectInterval(run('tsboot', RSCRIPT, `x <- c(${x.join(',\n')})`).slice(-2)));
test('thinning', () => assert.deepEqual(run('thin', PYTHON, list), [Math.ceil(x.length / blocks.thinning)]));
test('scikit-learn', () => {
  const [lastTrained, firstTested] = run('sklearn', PYTHON, list);
  assert.equal(firstTested - lastTrained - 1, blocks.cvGap);
});
