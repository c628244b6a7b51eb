// npm run test:snippets: runs each snippet in the real library. PYTHON, ARCH_PYTHON and RSCRIPT name the programs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { mean, range } from 'd3-array';
import { shownSeries } from '../../server/contract/reports/answer';
import type { SeriesReport } from '../../server/contract/reports/mixing';
import { reportOf, scratchFolder } from '../command-line';
import { autoregression, simulate } from '../simulate/processes';
import { type Columns, csvOf } from '../tables';
import './intervals';

const { PYTHON = 'python', ARCH_PYTHON = PYTHON, RSCRIPT = 'Rscript' } = process.env;
const cwd = scratchFolder('snippets');
after(() => rmSync(cwd, { recursive: true }));

const noise = simulate(autoregression(0.5), 2000, 1);
const dayOf = (day: number) => new Date(Date.UTC(2020, 0, 1 + day)).toJSON().slice(0, 10);
const NAME = "it's x";

/** Analyses the last column, and leaves the data, its folds and its parts in the working folder. */
function analyse(columns: Columns, ...flags: string[]): SeriesReport {
  const [data, folds, parts] = ['data', 'folds', 'parts'].map((name) => join(cwd, `${name}.csv`));
  writeFileSync(data, csvOf(columns));
  const exports = ['--folds', folds, '--parts', parts, '--force'];
  return reportOf('mixing', data, '--column', NAME, ...exports, ...flags).series[0];
}

function run(series: SeriesReport, id: string, program: string, before = '', afterwards = '') {
  const { code } = shownSeries(series).snippets.find((snippet) => snippet.id === id)!;
  return execFileSync(program, ['-'], {
    input: [before, code, afterwards].join('\n'),
    encoding: 'utf8',
    cwd,
  });
}

const numbersIn = (text: string) => text.match(/-?\d+(?:\.\d+)?(?:e-\d+)?/g)!.map(Number);
const READ = `import pandas as pd\ndata = pd.read_csv("data.csv")\nx = data["${NAME}"]\ntime = data.get("date")`;

function expectInterval([low, high]: number[], centre: number) {
  // The mean of an AR 0.5 has a standard error of 2/√n.
  const half = (1.96 * 2) / Math.sqrt(noise.length);
  assert.ok(
    Math.abs((low + high) / 2 - centre) < half / 4 && Math.abs((high - low) / 2 / half - 1) < 0.25,
    `${low} to ${high}`,
  );
}

/** scikit-learn must take the splits, and they must be the exported folds. `rows` maps an index of x to its row. */
function expectExportedFolds(series: SeriesReport, before: string, rows = 'np.arange(len(x))') {
  const printed = run(
    series,
    'sklearn',
    PYTHON,
    before,
    `import json
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import cross_val_score
cross_val_score(DummyRegressor(), np.zeros((len(x), 1)), np.nan_to_num(x), cv=cv, error_score="raise")
print(json.dumps([[sorted(${rows}[part].tolist()) for part in fold] for fold in cv]))`,
  );
  const [header, ...lines] = readFileSync(join(cwd, 'folds.csv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const rowsWith = (column: number, role: string) =>
    lines.filter((cells) => cells[column] === role).map(([row]) => Number(row));
  assert.deepEqual(
    JSON.parse(printed.trim().split('\n').at(-1)!),
    range(2, header.length).map((column) => [rowsWith(column, 'train'), rowsWith(column, 'test')]),
  );
}

test('the bootstraps and the thinning of a column', () => {
  const series = analyse({ [NAME]: noise });
  expectInterval(numbersIn(run(series, 'arch', ARCH_PYTHON, READ)), mean(noise)!);
  expectInterval(
    numbersIn(run(series, 'tsboot', RSCRIPT, 'x <- read.csv("data.csv")[[1]]')).slice(-2),
    mean(noise)!,
  );
  assert.deepEqual(numbersIn(run(series, 'thin', PYTHON, READ)), [
    Math.ceil(noise.length / series.blocks!.thinning),
  ]);
});

test('blocked splits of a series with holes and a capped gap', () => {
  const days = range(330).filter((day) => day % 110 < 100);
  const series = analyse(
    { date: days.map(dayOf), [NAME]: simulate(autoregression(0.9), 300, 1) },
    '--structure',
    'none',
  );
  assert.ok(series.blockDetails!.capped.includes('cvGap'));
  expectExportedFolds(series, READ);
});

test('forward splits of a panel whose series start on different days', () => {
  const rows = range(600).flatMap((day) =>
    (day < 200 ? ['A'] : ['A', 'B']).map((ticker) => ({ day, ticker })),
  );
  const columns = { date: rows.map(({ day }) => dayOf(day)), ticker: rows.map(({ ticker }) => ticker) };
  const flags = ['--validation', 'forward', '--fold-count', '3', '--horizon', '4'];
  expectExportedFolds(analyse({ ...columns, [NAME]: noise.slice(0, rows.length) }, ...flags), READ);
});

test('the code for a remainder works on the remainder, in time order', () => {
  const values = noise.map((e, day) => day / 20 + 10 * Math.sin((2 * Math.PI * day) / 7) + e);
  const series = analyse({ date: range(noise.length).map(dayOf).reverse(), [NAME]: values.toReversed() });
  expectInterval(numbersIn(run(series, 'arch', ARCH_PYTHON)), 0);
  expectInterval(numbersIn(run(series, 'tsboot', RSCRIPT)).slice(-2), 0);
  expectExportedFolds(series, '', 'parts["row"].to_numpy()');
});
