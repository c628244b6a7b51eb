import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { range } from 'd3-array';
import { autoregression, simulate } from '../../simulate/processes';
import { csvOf } from '../../tables';

export const ar = (rho: number, n: number, seed = 1) =>
  Array.from(simulate(autoregression(rho), n, seed), (x) => Number(x.toFixed(4)));
export const HOSTILE = ['<img src=x onerror=document.title=1>', '[a](command:workbench.action.quit)', '=1+1'];

export function writeFiles(folder: string) {
  cpSync('samples', folder, { recursive: true });
  const files = {
    'empty.csv': '',
    'live.csv': csvOf({ a: ar(0.3, 500), b: ar(0.7, 500, 2) }),
    'codes.csv': csvOf({ level: ar(0.6, 400).map((x, t) => (t % 50 === 7 ? -999 : x)) }),
    'hostile.csv': csvOf(Object.fromEntries(HOSTILE.map((name, j) => [name, ar(0.6, 400, j)]))),
    'wide.csv': csvOf(
      Object.fromEntries(range(520).map((j) => [`c${j}`, ar(j === 511 ? 0.85 : 0.1, 400, j)])),
    ),
    'slow.csv': csvOf({ y: ar(0.9, 200_000) }),
    'packed.csv.gz': gzipSync(csvOf({ x: ar(0.7, 600) })),
    'run_1.csv': csvOf({ mu: ar(0.7, 600) }),
    'run_2.csv': csvOf({ mu: ar(0.7, 600, 2) }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}
