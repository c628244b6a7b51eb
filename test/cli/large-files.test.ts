import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { afterAll, expect, it } from 'vitest';
import { reportOf, scratchFolder } from '../command-line';
import { autoregression, simulate } from '../simulate/processes';

const folder = scratchFolder('large');
afterAll(() => rmSync(folder, { recursive: true }));

it('finds the numeric ids of a panel sorted by date, although only one column is asked for', () => {
  const [ids, days] = [2500, 40];
  const x = simulate(autoregression(0.8), ids * days, 1);
  const lines = range(days).flatMap((day) => {
    const date = new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10);
    return range(ids).map(
      (id) => `${date},${10_000 + 30 * id + ((7 * id * id) % 29)},${x[id * days + day].toFixed(3)}`,
    );
  });
  const path = join(folder, 'panel.csv');
  writeFileSync(path, `date,permno,x\n${lines.join('\n')}\n`);
  const { notes, series } = reportOf('mixing', path, '--column', 'x');
  expect(JSON.stringify([notes, series[0].notes])).toMatch(/2,500 series, by \\"permno\\"/);
  expect(series[0].blocks.thinning).toBeLessThan(days);
});
