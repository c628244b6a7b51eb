import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cumsum, range } from 'd3-array';
import { unitAr } from '../../simulate/processes';

export const FOLDER = resolve('.cache', 'bench');
type Numbers = Record<string, Float64Array>;

const several = (count: number, n: number, rho: (j: number) => number, seed = 1): Numbers =>
  Object.fromEntries(range(count).map((j) => [`x${j}`, unitAr(rho(j), n, seed + j)]));
const counter = (n: number) => new Float64Array(n).map((_, t) => t);

function regression(count: number, n: number, f: (x: number[]) => number, seed = 1): Numbers {
  const inputs = several(count, n, () => 0.5, seed);
  const columns = Object.values(inputs);
  return {
    ...inputs,
    y: unitAr(0.5, n, seed + 50).map((noise, t) => f(columns.map((column) => column[t])) + 0.5 * noise),
  };
}
const curved = ([a, b, c]: number[]) => Math.sin(2 * a) + 0.5 * b * c;
const wave = (n: number, seed: number) => ({
  x0: counter(n).map((t) => (1000 * t) / n),
  y: unitAr(0, n, seed).map((noise, t) => Math.sin((20 * t) / n) + 0.5 * noise),
});
const log = (n: number) => ({ step: counter(n), ...several(7, n, (j) => 0.9 - j / 10) });

const SECONDS_IN_2000 = 946_684_800;
const wavy = (t: number, period: number) => Math.sin((2 * Math.PI * t) / period);
const hourly = (n: number) => ({
  timestamp: counter(n).map((t) => SECONDS_IN_2000 + 3600 * t),
  x0: unitAr(0.7, n, 5).map((noise, t) => noise + 3 * wavy(t, 24) + 2 * wavy(t, 168) + (4 * t) / n),
});

/** Events a second or two apart, in bursts with long pauses between them. */
function bursty(n: number) {
  const waits = unitAr(0, n, 6).map((score) => (score > 1.5 ? 600 * score : 1 + Math.abs(score)));
  return {
    timestamp: cumsum(waits).map((time) => SECONDS_IN_2000 + Math.round(time)),
    x0: unitAr(0.7, n, 7),
  };
}

/** Returns with calm and wild spells, which no Gaussian model fits, so that all models and the counts run. */
function returns(n: number) {
  const volatility = unitAr(0.98, n, 8);
  return { ...log(n), x0: unitAr(0, n, 9).map((noise, t) => noise * Math.exp(0.7 * volatility[t])) };
}

/** Named with a size, such as log-100k. */
const SIZED: Record<string, (size: number) => Numbers> = {
  log,
  returns,
  hourly,
  bursty,
  columns: (count) => ({ step: counter(4000), ...several(count, 4000, (j) => (j % 10) / 10) }),
};

const INPUTS: Record<string, () => Numbers> = {
  wide: () => several(500, 2000, (j) => (j % 10) / 10),
  series: () => several(1, 1e6, () => 0.9),
  linear: () => regression(10, 1e6, (x) => x.reduce((sum, value, j) => sum + value / (j + 1), 0)),
  spline: () => wave(1e5, 3),
  'spline-test': () => wave(5000, 4),
  'kernel-2k': () => regression(3, 2000, curved),
  'kernel-100k': () => regression(3, 1e5, curved),
  'kernel-test': () => regression(3, 5000, curved, 100),
};

/** The path of a seeded input, such as log-1m.csv, which is written when it is first asked for. */
export function input(name: string) {
  const path = join(FOLDER, name);
  if (existsSync(path)) return path;
  const [stem, format] = name.split(/\.(.*)/);
  if (format !== 'csv' && format !== 'jsonl') {
    execFileSync(process.env.PYTHON ?? 'python', [join(__dirname, 'convert.py'), input(`${stem}.csv`), path]);
    return path;
  }
  const [, kind, digits, unit] = /^(\w+)-(\d+)([km]?)$/.exec(stem) ?? [];
  const columns = Object.entries(
    INPUTS[stem]?.() ?? SIZED[kind](Number(digits) * ({ k: 1e3, m: 1e6 }[unit] ?? 1)),
  );
  const cell = (value: number) => Math.round(value * 1e6) / 1e6;
  const line = (t: number) =>
    format === 'csv'
      ? columns.map(([, values]) => cell(values[t])).join()
      : `{${columns.map(([key, values]) => `"${key}":${cell(values[t])}`)}}`;
  const [rows, draft] = [columns[0][1].length, `${path}.part`];
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(draft, format === 'csv' ? `${columns.map(([key]) => key)}\n` : '');
  for (let from = 0; from < rows; from += 1e5)
    appendFileSync(
      draft,
      `${range(from, Math.min(rows, from + 1e5))
        .map(line)
        .join('\n')}\n`,
    );
  renameSync(draft, path);
  return path;
}
