import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { deviation, group, mean, range } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { scoresOf } from '../../../server/statistics/mixing/scores';
import { rankNormalised } from '../../../server/statistics/numerics/normal-scores';
import { rankingOf } from '../../../server/statistics/numerics/ranks';
import { summarise } from '../../../server/statistics/numerics/summary';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { unitAr } from '../../simulate/processes';

/** Longer than one batch, with ties and holes. */
const rounded = fc
  .tuple(fc.nat(), fc.integer({ min: 50, max: 10_000 }), fc.constantFrom(10, 1000))
  .map(([seed, n, steps]) => unitAr(0, n, seed).map((x, t) => (t % 11 ? Math.round(x * steps) + 0 : NaN)));
const presentIn = (values: ArrayLike<number>) => range(values.length).filter((t) => !Number.isNaN(values[t]));
const sortedPositions = (values: ArrayLike<number>) =>
  presentIn(values).sort((a, b) => Math.sign(values[a] - values[b]));

it('ranks and ties are those of a comparison sort', () => {
  const any = fc.array(fc.oneof(fc.double({ noDefaultInfinity: true }), fc.nat(3)), { size: 'large' });
  fc.assert(
    fc.property(fc.oneof({ arbitrary: any, weight: 9 }, rounded), (values) => {
      const { order, tied, ties } = rankingOf(Float64Array.from(values));
      const sorted = sortedPositions(values);
      expect([...order]).toEqual(sorted);
      const equal = sorted.map((t, rank) => Number(values[t] === values[sorted[rank - 1]]));
      expect([...tied]).toEqual(equal);
      const spans = [...equal.join('').matchAll(/01+/g)];
      expect([...ties]).toEqual(spans.flatMap(({ index, 0: tie }) => [index, index + tie.length]));
    }),
  );
});

it("tied values share Blom's score of their mean rank", () => {
  fc.assert(
    fc.property(rounded, (values) => {
      const sorted = sortedPositions(values);
      const ranksOf = group(range(sorted.length), (rank) => values[sorted[rank]]);
      const scores = rankNormalised(values.length, rankingOf(values));
      const blom = (t: number) =>
        normalQuantile((mean(ranksOf.get(values[t])!)! + 5 / 8) / (sorted.length + 1 / 4), 0, 1);
      expect(Math.max(...sorted.map((t) => Math.abs(scores[t] - blom(t))))).toBeLessThan(1e-6);
      expect(presentIn(scores)).toEqual(presentIn(values));
    }),
    { numRuns: 10 },
  );
});

it('classes keep the order of the values, split no tie, and hold the shares that they state', () => {
  fc.assert(
    fc.property(rounded, (values) => {
      const { codes, shares } = scoresOf(unbrokenSeries(values)).coded;
      const sorted = sortedPositions(values);
      const steps = sorted
        .slice(1)
        .map((t, k) => [codes[t] - codes[sorted[k]], values[t] - values[sorted[k]]]);
      expect(steps.filter(([code, value]) => code < 0 || (code > 0 && value === 0))).toEqual([]);
      const counted = [...group(sorted, (t) => codes[t]).values()].map(
        ({ length }) => length / sorted.length,
      );
      expect([...shares]).toEqual(counted);
    }),
    { numRuns: 10 },
  );
});

it('the mean and standard deviation pass over holes, and survive a large offset', () => {
  fc.assert(
    fc.property(rounded, (values) => {
      expect(summarise(values.map((x) => x + 2 ** 40))).toMatchObject({
        count: presentIn(values).length,
        mean: expect.closeTo(mean(values)! + 2 ** 40, 3),
        sd: expect.closeTo(deviation(values)!, 6),
      });
    }),
    { numRuns: 20 },
  );
});
