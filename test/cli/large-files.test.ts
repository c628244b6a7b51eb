import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { afterAll, expect, it } from 'vitest';
import { inspect } from '../../server/analysis/inspect/analysis';
import { mixing } from '../../server/analysis/mixing/analysis';
import { silentContext } from '../context';
import { reportOf, scratchFolder } from '../command-line';
import { autoregression, simulate } from '../simulate/processes';
import { readText } from '../tables';

const folder = scratchFolder('large');
afterAll(() => rmSync(folder, { recursive: true }));
const N = 120_000;
const x = simulate(autoregression(0.6), N, 1);
const records = range(N).map((t) => ({
  time: new Date(1.6e12 + 1000 * t).toISOString(),
  state: ['é', 'b', 'late'][t > 0.9 * N && x[t] > 1 ? 2 : Number(x[t] > 0)],
  x: t % 1000 === 1 ? null : x[t],
  padding: 'p'.repeat(300),
}));
const csv = ['time,state,x,padding', ...records.map((record) => Object.values(record).join())];

it.each(
  Object.entries({
    'clean.csv': csv,
    'late-fault.csv': csv.with(N - 9, 'short'),
    'early-reordering.csv': csv.map((line, at) =>
      at < 5000
        ? line
        : `${at === 5000 ? 'time,x,state,padding\n' : ''}${line.replace(/,([^,]*),([^,]*)/, ',$2,$1')}`,
    ),
    'clean.jsonl': records.map((record) => JSON.stringify(record)),
  }),
)('%s, which two threads share, reads as it does in one', (name, lines) => {
  const text = `${lines.join('\r\n')}\r\n`;
  writeFileSync(join(folder, name), text);
  const table = readText(text, {}, name);
  const plain = (report: object) => JSON.parse(JSON.stringify({ formatVersion: 1, ...report }));
  expect(reportOf('inspect', join(folder, name))).toEqual(plain(inspect(table)));
  expect(reportOf('mixing', join(folder, name), '--column', 'state')).toEqual(
    plain(mixing(table, { columns: ['state'] }, silentContext)),
  );
});
