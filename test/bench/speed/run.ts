// npm run bench -- [PATTERN]. Linux only. PYTHON and ARCH_PYTHON name the peers' interpreters.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { least, mean, range } from 'd3-array';
import { buildSync } from 'esbuild';
import { CLI } from '../../command-line';
import { hardware, mark, table } from '../print';
import { FOLDER, input } from './inputs';

const wanted = new RegExp(process.argv[2] ?? '');
const [OURS, STATUS] = [join(FOLDER, 'ours.cjs'), join(FOLDER, 'status.cjs')];
mkdirSync(FOLDER, { recursive: true });
buildSync({
  entryPoints: [join(__dirname, 'ours.ts')],
  outfile: OURS,
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
});
writeFileSync(
  STATUS,
  "if (require('worker_threads').isMainThread) process.on('exit', () => console.error(require('fs').readFileSync('/proc/self/status', 'utf8')));",
);

function run(program: string, args: string[]) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 30 });
  const whole = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}\n${stderr}`);
  return { ...JSON.parse(stdout), whole, megabytes: Number(/VmHWM:\s*(\d+)/.exec(stderr)?.[1]) / 1024 };
}
const python = (job: string) =>
  (job === 'bootstrap' && process.env.ARCH_PYTHON) || process.env.PYTHON || 'python';
const peer = (job: string, repeats: number, files: string[]) =>
  run(python(job), [join(__dirname, 'peers.py'), job, String(repeats), ...files.map(input)]);
const cli = (...args: string[]) => run(process.execPath, ['--require', STATUS, CLI, ...args, '--json']);
/** The best of each side's rounds. They take turns, so that a busy spell of the machine slows both. */
function inTurns(rounds: number, key: 'seconds' | 'whole', ...sides: (() => ReturnType<typeof run>)[]) {
  const runs = range(rounds).map(() => sides.map((side) => side()));
  return sides.map((_, k) => least(runs, (round) => round[k][key])![k]);
}
const seconds = (value: number) => `${value.toPrecision(value < 1 ? 2 : 3)} s`;

/** Errors of a fit may be lower than the peer's, but not over 1% higher. Other results must be equal. */
function compared(ours: number, theirs: number, isError: boolean) {
  const agrees = isError ? ours < 1.01 * theirs : Math.abs(ours / theirs - 1) < 1e-6;
  if (!agrees) process.exitCode = 1;
  return `${ours.toPrecision(4)}, ${theirs.toPrecision(4)}${agrees ? '' : ' (differ)'}`;
}

type Job = [label: string, job: string, files: string[], aim: number, repeats: number];

console.log(hardware());
let row = table('On data in memory', 'job', 'ours', 'peer', 'times as fast', 'aim', "result, and the peer's");
const IN_MEMORY: Job[] = [
  ['histogram curve, n = 1M, d = 1; numba', 'histogram1', ['series.csv'], 2, 5],
  ['histogram curve, n = 1M, d = 2; numpy', 'histogram2', ['series.csv'], 3, 5],
  ['bootstrap block length, n = 1M; arch', 'bootstrap', ['series.csv'], 5, 3],
  ['linear ridge path, 1M × 10; RidgeCV', 'linear', ['linear.csv'], 10, 3],
  ['spline, n = 100k; make_smoothing_spline', 'spline', ['spline.csv', 'spline-test.csv'], 50, 1],
  ['kernel ridge, n = 2,000; GridSearchCV', 'kernel', ['kernel-2k.csv', 'kernel-test.csv'], 3, 1],
  ['kernel ridge, n = 100k; Nystroem + RidgeCV', 'nystroem', ['kernel-100k.csv', 'kernel-test.csv'], 5, 2],
];
for (const [index, [label, job, files, aim, repeats]] of IN_MEMORY.entries()) {
  if (!wanted.test(`memory ${label}`)) continue;
  const [ours, theirs] = inTurns(
    repeats,
    'seconds',
    () => run(process.execPath, [OURS, job, ...files.map(input)]),
    () => peer(job, Math.min(3, repeats), files),
  );
  const ratio = theirs.seconds / ours.seconds;
  row(
    label,
    seconds(ours.seconds),
    seconds(theirs.seconds),
    ratio.toFixed(1) + mark(ratio >= aim),
    aim,
    compared(ours.result, theirs.result, index > 2),
  );
}

function answer(file: string) {
  const report = cli('mixing', input(file), '--column', 'x0');
  return { ...report, result: report.series[0].acf[0] };
}
function fitted(model: string, file: string, test: string) {
  const report = cli('fit', input(file), '--target', 'y', '--model', model, '--predict', input(test));
  const actual = readFileSync(input(test), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => Number(line.split(',').at(-1)));
  return { ...report, result: mean(actual, (y, i) => (y - report.predictions[i]) ** 2) };
}

row = table(
  'Whole processes',
  'job',
  'ours',
  'peer',
  'times as fast',
  'aim',
  'our memory',
  "peer's",
  "result, and the peer's",
);
const WHOLE: Job[] = [
  ['mixing, 1,000 × 8 CSV', 'answer', ['log-1k.csv'], 2, 3],
  ['mixing, 100k × 8 CSV', 'answer', ['log-100k.csv'], 2, 3],
  ['mixing, 1M × 8 CSV', 'answer', ['log-1m.csv'], 2, 7],
  ['mixing, 1M × 8 JSON Lines', 'answer', ['log-1m.jsonl'], 2, 2],
  ['fit, spline, n = 100k', 'spline', ['spline.csv', 'spline-test.csv'], 20, 2],
  ['fit, kernel, n = 100k', 'nystroem', ['kernel-100k.csv', 'kernel-test.csv'], 3, 2],
];
for (const [label, job, files, aim, repeats] of WHOLE) {
  if (!wanted.test(`whole ${label}`)) continue;
  const isFit = job !== 'answer';
  const [ours, theirs] = inTurns(
    repeats,
    'whole',
    () => (isFit ? fitted(job === 'spline' ? job : 'kernel', files[0], files.at(-1)!) : answer(files[0])),
    () => peer(job, 1, files),
  );
  const ratio = theirs.whole / ours.whole;
  const memory = `${ours.megabytes.toFixed(0)} MB${mark(!label.includes('1M') || ours.megabytes <= theirs.megabytes / 2)}`;
  row(
    label,
    seconds(ours.whole),
    seconds(theirs.whole),
    ratio.toPrecision(3) + mark(ratio >= aim),
    aim,
    memory,
    `${theirs.megabytes.toFixed(0)} MB`,
    compared(ours.result, theirs.result, isFit),
  );
}

if (wanted.test('scaling')) {
  row = table('From 1M to 10M rows', 'measure', '1M', '10M', 'ratio');
  const [small, large] = inTurns(
    2,
    'whole',
    () => answer('log-1m.csv'),
    () => answer('log-10m.csv'),
  );
  for (const [measure, key] of [
    ['seconds', 'whole'],
    ['MB', 'megabytes'],
  ]) {
    row(
      measure,
      small[key].toPrecision(3),
      large[key].toPrecision(3),
      (large[key] / small[key]).toFixed(1) + mark(large[key] <= 12 * small[key]),
    );
  }
}
