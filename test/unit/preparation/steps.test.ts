import { deviation } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { boundedMemory } from '../../../server/analysis/memory';
import { preparedColumn } from '../../../server/analysis/preparation';
import { optionsForSteps, type Step, stepsOf } from '../../../server/contract/options/preparation';
import { prepare } from '../../../server/statistics/preparation/steps';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { silentContext } from '../../context';
import { autoregression, simulate } from '../../simulate/processes';
import { reportOn, tableOf } from '../../tables';

const noise = simulate(autoregression(0), 2000, 1);
const wave = (t: number, period: number) => 5 * Math.sin((2 * Math.PI * t) / period);
const twoSeasons = noise.map((value, t) => value + wave(t, 7) + wave(t, 24));

it('each period removes its own season', () => {
  const { series } = prepare(unbrokenSeries(twoSeasons), stepsOf({ periods: [7, 24] }));
  expect(deviation(series.values)).toBeCloseTo(1, 1);
});

it('a period or a burn-in without its transform is a step of its own', () => {
  expect(stepsOf({ transforms: ['deseason', 'abs'], periods: [7, 24], burnIns: [10] })).toEqual([
    { kind: 'drop-burn-in', rows: 10 },
    { kind: 'deseason', period: 7 },
    { kind: 'deseason', period: 24 },
    { kind: 'abs' },
  ]);
});

it('any list of steps survives being spelled as options', () => {
  const step = fc.oneof(
    fc.record({ kind: fc.constantFrom('difference', 'log-return', 'abs') }),
    fc.record({ kind: fc.constant('deseason'), period: fc.integer({ min: 2 }) }),
    fc.record({ kind: fc.constant('drop-burn-in'), rows: fc.nat() }),
  );
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      expect(stepsOf(optionsForSteps(steps as Step[]))).toEqual(steps);
    }),
  );
});

it('a remedy keeps the steps before it, with their parameters', () => {
  const { remedies } = reportOn(
    noise.map((value, t) => value / 10 + t),
    { burnIns: [200], structure: 'none' },
  );
  expect(remedies).not.toEqual([]);
  for (const { options } of remedies)
    expect(stepsOf(options)[0]).toEqual({ kind: 'drop-burn-in', rows: 200 });
});

it('steps are resolved once for all who ask', () => {
  const table = tableOf({ x: noise.map((value, t) => value + wave(t, 24)) });
  const context = { ...silentContext, remember: boundedMemory() };
  const ask = () => preparedColumn(table, 'x', [{ kind: 'deseason' }], context);
  expect(ask().steps).toEqual([{ kind: 'deseason', period: 24 }]);
  expect(ask()).toBe(ask());
});
