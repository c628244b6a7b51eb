import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { columns, DataError, mixing } from '../../server/statistics';
import { reportOf, scratchFolder } from '../command-line';
import { autoregression, simulate } from '../simulate/processes';
import { csvOf } from '../tables';

const folder = scratchFolder('library');
afterAll(() => rmSync(folder, { recursive: true }));
const file = (name: string, x: ArrayLike<number>) => {
  writeFileSync(join(folder, name), csvOf({ x }));
  return join(folder, name);
};
const [first, second] = [1, 2].map((seed) => simulate(autoregression(0.7), 600, seed));

it("gives the command line's answer, for a series and for chains", () => {
  const paths = [file('a.csv', first), file('b.csv', second)];
  expect(reportOf('mixing', paths[0]).series[0]).toMatchObject(mixing(first));
  expect(reportOf('mixing', ...paths, '--burn-in', '50', '--horizon', '2').series[0]).toMatchObject(
    mixing([first, [...second]], { steps: [{ kind: 'drop-burn-in', rows: 50 }], horizon: 2 }),
  );
});

it('counts null and NaN as missing, and leaves the array as it was', () => {
  const values = [...first].map((value, t) => (t === 5 ? null : t === 9 ? NaN : value));
  const copy = [...values];
  expect([mixing(values).n, values]).toEqual([598, copy]);
});

it('says what is wrong with its input', () => {
  expect(() => mixing(['1', '2'] as never)).toThrow(TypeError);
  expect(() => mixing(first, { delta: 2 })).toThrow(/delta must be/);
  expect(() => mixing([])).toThrow(DataError);
});

it('gives the times to the transforms, for columns as for one series', () => {
  // Months differ in length, so only the calendar tells where one ends.
  const times = Array.from({ length: 600 }, (_, day) => Date.UTC(2020, 0, 1 + day));
  const x = times.map(
    (time, t) => first[t] + 20 * Math.sin((2 * Math.PI * new Date(time).getUTCDate()) / 31),
  );
  const options = { times, steps: [{ kind: 'deseason' as const }], structure: false as const };
  expect(columns({ x }, options).series[0].ess).toBe(mixing(x, options).ess);
});
