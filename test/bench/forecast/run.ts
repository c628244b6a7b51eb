// npm run bench:forecast -- FOLDER [--sample N] [--only m4|series] [--development]
// FOLDER holds m4/ and series/. PYTHON names an interpreter with statsforecast; --sample 0 leaves the peers out.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { group, mean, shuffler, sum } from 'd3-array';
import type * as Library from '../../../server/statistics';
import { seededUniform } from '../../../server/statistics/numerics/random';
import { mixlens, scratchFolder } from '../../command-line';
import { hardware, mark, table } from '../print';
import { type Case, m4Cases, seasonalCases } from './cases';

interface Answer {
  values: number[];
  lower: number[];
  upper: number[];
  seconds: number;
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: 'string' }, only: { type: 'string' }, development: { type: 'boolean' } },
});
const [folder = join('..', 'shared')] = positionals;
const { forecast }: typeof Library = createRequire(resolve('package.json'))('./dist/library.cjs');
const scratch = scratchFolder('forecast');

const answerOf = (entries: { value: number; lower: number; upper: number }[], seconds: number): Answer => ({
  values: entries.map(({ value }) => value),
  lower: entries.map(({ lower }) => lower),
  upper: entries.map(({ upper }) => upper),
  seconds,
});

/** The whole command, from its start to its exit, on one long file. */
function byCommand(cases: Case[]): Answer[] {
  const file = join(scratch, 'm4.csv');
  const rows = cases.flatMap(({ name, past }) => past.map((value, t) => `${name},${t + 1},${value}`));
  writeFileSync(file, `series,t,value\n${rows.join('\n')}\n`);
  const clock =
    'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.cpuUsage())))';
  const { stdout, stderr, status } = mixlens(['fit', file, '--target', 'value', '--steps', '48', '--json'], {
    nodeFlags: ['--import', clock],
  });
  if (status !== 0) throw new Error(stderr);
  const { user, system } = JSON.parse(stderr);
  const bySeries = group(JSON.parse(stdout).forecasts as Parameters<typeof answerOf>[0], (entry) =>
    Reflect.get(entry, 'group'),
  );
  return cases.map(({ name }) => answerOf(bySeries.get(name)!, (user + system) / 1e6 / cases.length));
}

function byLibrary({ past, future, times }: Case): Answer {
  const start = process.cpuUsage();
  const { forecasts } = forecast(past, { steps: future.length, times });
  const { user, system } = process.cpuUsage(start);
  return answerOf(forecasts, (user + system) / 1e6);
}

function byPeers(cases: Case[]): [string, Answer[]][] {
  const file = join(scratch, 'cases.json');
  writeFileSync(file, JSON.stringify(cases));
  const script = join('test', 'bench', 'forecast', 'peers.py');
  const env = { ...process.env, OMP_NUM_THREADS: '1' };
  return Object.entries(
    JSON.parse(
      execFileSync(process.env.PYTHON ?? 'python', [script, file], {
        encoding: 'utf8',
        env,
        maxBuffer: 2 ** 28,
      }),
    ),
  );
}

const errorOf = ({ future }: Case, values: number[]) =>
  mean(future, (outcome, k) => Math.abs(outcome - values[k]))!;
const seasonalNaive = ({ past, future }: Case, period: number) =>
  future.map((_, k) =>
    past.findLast((value, t) => (past.length + k - t) % period === 0 && !Number.isNaN(value))!,
  );

function mase(cases: Case[], answers: Answer[]) {
  const scaleOf = ({ past }: Case) => mean(past.slice(24), (value, t) => Math.abs(value - past[t]))!;
  return mean(cases, (each, k) => errorOf(each, answers[k].values) / scaleOf(each))!;
}

/** The geometric mean over columns. Where a column has two seasons, the better seasonal naive forecast counts. */
function ratioToNaive(cases: Case[], answers: Answer[]) {
  const logRatios = Array.from(group(cases.keys(), (k) => cases[k].name).values(), (own) => {
    const naive = cases[own[0]].periods.map((period) =>
      sum(own, (k) => errorOf(cases[k], seasonalNaive(cases[k], period))),
    );
    return Math.log(sum(own, (k) => errorOf(cases[k], answers[k].values)) / Math.min(...naive));
  });
  return Math.exp(mean(logRatios)!);
}

function coverage(cases: Case[], answers: Answer[]) {
  const isHeld = (outcome: number, k: number, { lower, upper }: Answer) =>
    Number(lower[k] <= outcome && outcome <= upper[k]);
  return mean(cases, ({ future }, i) =>
    mean(future, (outcome, k) => (Number.isNaN(outcome) ? NaN : isHeld(outcome, k, answers[i]))),
  )!;
}

const secondsOf = (answers: Answer[]) => sum(answers, ({ seconds }) => seconds);

function compare(
  title: string,
  measure: string,
  score: typeof mase,
  target: number,
  cases: Case[],
  ours: Answer[],
) {
  const row = table(title, 'forecaster', 'cases', measure, '95% intervals cover', 'CPU seconds', '× ours');
  const print = (name: string, some: Case[], answers: Answer[], own: Answer[], met = true) =>
    row(
      name,
      some.length,
      score(some, answers).toFixed(3) + mark(met),
      `${(100 * coverage(some, answers)).toFixed(1)}%`,
      secondsOf(answers).toFixed(1),
      (secondsOf(answers) / secondsOf(own)).toFixed(1),
    );
  print('MixLens', cases, ours, ours, score(cases, ours) <= target);
  const picked = shuffler(seededUniform(1))([...cases.keys()]).slice(0, Number(flags.sample ?? Infinity));
  if (picked.length === 0) return;
  const some = picked.map((k) => cases[k]);
  const own = picked.map((k) => ours[k]);
  if (picked.length < cases.length) print('MixLens', some, own, own);
  for (const [name, answers] of byPeers(some)) print(name, some, answers, own);
}

console.log(hardware());
if (flags.only !== 'series') {
  const cases = m4Cases(join(folder, 'm4'), !flags.development);
  compare(
    `M4 hourly, ${flags.development ? 'the last training rows' : 'the test rows'}`,
    'MASE',
    mase,
    0.8,
    cases,
    byCommand(cases),
  );
}
if (flags.only !== 'm4') {
  const cases = seasonalCases(join(folder, 'series'));
  byLibrary(cases[0]);
  const ours = cases.map(byLibrary);
  compare('Seasonal columns', 'error ÷ seasonal naive', ratioToNaive, 0.85, cases, ours);
  const row = table('By column', 'column', 'origins', 'error ÷ seasonal naive', 'covered', 'CPU seconds');
  for (const [name, own] of group(cases.keys(), (k) => cases[k].name)) {
    const some = own.map((k) => cases[k]);
    const answers = own.map((k) => ours[k]);
    row(
      name,
      own.length,
      ratioToNaive(some, answers).toFixed(2),
      coverage(some, answers).toFixed(2),
      secondsOf(answers).toFixed(1),
    );
  }
}
rmSync(scratch, { recursive: true });
