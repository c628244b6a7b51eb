import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { least, range } from 'd3-array';
import { buildSync } from 'esbuild';
import { CLI } from '../../command-line';
import { FOLDER, input } from './inputs';

/** Whether the pattern on the command line picks this job. */
export const wanted = (job: string) => new RegExp(process.argv[2] ?? '').test(job);

const STATUS = join(FOLDER, 'status.cjs');
mkdirSync(FOLDER, { recursive: true });
writeFileSync(
  STATUS,
  "if (require('worker_threads').isMainThread) process.on('exit', () => console.error(require('fs').readFileSync('/proc/self/status', 'utf8')));",
);

/** The path of a script of this folder, bundled as the product is. */
export function bundled(name: string) {
  const outfile = join(FOLDER, `${name}.cjs`);
  buildSync({
    entryPoints: [join(__dirname, `${name}.ts`)],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
  });
  return outfile;
}

export function run(program: string, args: string[]) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 30 });
  const whole = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}\n${stderr}`);
  return { ...JSON.parse(stdout), whole, megabytes: Number(/VmHWM:\s*(\d+)/.exec(stderr)?.[1]) / 1024 };
}
const python = (job: string) =>
  (job === 'bootstrap' && process.env.ARCH_PYTHON) || process.env.PYTHON || 'python';
export const peer = (job: string, repeats: number, files: string[]) =>
  run(python(job), [join(__dirname, 'peers.py'), job, String(repeats), ...files.map(input)]);
export const cli = (...args: string[]) =>
  run(process.execPath, ['--require', STATUS, CLI, ...args, '--json']);
/** The best of each side's rounds. They take turns, so that a busy spell of the machine slows both. */
export function inTurns(
  rounds: number,
  key: 'seconds' | 'whole',
  ...sides: (() => ReturnType<typeof run>)[]
) {
  const runs = range(rounds).map(() => sides.map((side) => side()));
  return sides.map((_, k) => least(runs, (round) => round[k][key])![k]);
}
export const seconds = (value: number) => `${value.toPrecision(value < 1 ? 2 : 3)} s`;

/** Errors of a fit may be lower than the peer's, but not over 1% higher. Other results must be equal. */
export function compared(ours: number, theirs: number, isError: boolean) {
  const agrees = isError ? ours < 1.01 * theirs : Math.abs(ours / theirs - 1) < 1e-6;
  if (!agrees) process.exitCode = 1;
  return `${ours.toPrecision(4)}, ${theirs.toPrecision(4)}${agrees ? '' : ' (differ)'}`;
}

export type Job = [label: string, job: string, files: string[], aim: number, repeats: number];
