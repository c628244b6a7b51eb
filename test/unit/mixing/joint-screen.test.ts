import { range } from 'd3-array';
import { expect, it } from 'vitest';
import { mostDependent } from '../../../server/statistics/mixing/joint-screen';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { simulate, unitAr } from '../../simulate/processes';

it('of many joint columns, those with memory in level, in spread or in a nonlinear link are kept', () => {
  const folded = unitAr(0, 1000, 1);
  for (let t = 1; t < 1000; t++)
    folded[t] = folded[t] / 3 + 1 - Math.abs(folded[t - 1]) * 1.5 * Number(Math.abs(folded[t - 1]) < 2);
  const telling = [
    unitAr(0.97, 1000, 1),
    simulate({ kind: 'volatility', ar: 0.98, sd: 0.2 }, 1000, 1),
    folded,
  ].map(unbrokenSeries);
  const kept = mostDependent(
    [...range(60).map((seed) => unbrokenSeries(unitAr(0.3, 1000, seed))), ...telling],
    () => {},
  );
  expect(kept.length).toBeLessThanOrEqual(24);
  expect(telling.filter((series) => !kept.includes(series))).toEqual([]);
});
