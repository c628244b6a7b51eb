import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { columnOf, csvOf, readText, tableOf } from '../../tables';
import { laidOut, N, times, written, x } from './timed-rows';

describe('resampling', () => {
  const events = fc.array(
    fc.tuple(fc.nat(3000), fc.integer({ min: 2, max: 90 }), fc.constantFrom('A', 'B')),
    {
      minLength: 12,
      maxLength: 60,
    },
  );

  it('gives each step the mean, the last or the sum of its rows, series by series', () => {
    const property = fc.property(
      events,
      fc.constantFrom('mean', 'last', 'sum' as const),
      (rows, resample) => {
        const sorted = rows.toSorted(([a], [b]) => a - b);
        const columns = {
          time: sorted.map(([second]) => new Date(1.62e12 + 1000 * second).toISOString()),
          shop: sorted.map((row) => row[2]),
          x: sorted.map((row) => row[1]),
        };
        const expected = [...new Set(columns.shop)].flatMap((shop) => {
          const own = sorted.filter((row) => row[2] === shop);
          const minutes = own.map(([second]) => Math.floor(second / 60));
          return range(minutes[0], minutes.at(-1)! + 1).map((minute) => {
            const values = own.filter((_, i) => minutes[i] === minute).map((row) => row[1]);
            return { mean: sum(values) / values.length, last: values.at(-1) ?? NaN, sum: sum(values) }[
              resample
            ];
          });
        });
        const table = tableOf(columns, { time: 'time', group: 'shop', resample, every: '1min' });
        expect([laidOut(table), table.timeline.step]).toEqual([expected, { amount: 1, unit: 'minute' }]);
        expect(columnOf(table, 'time').every((time) => time % 60_000 === 0)).toBe(true);
      },
    );
    fc.assert(property, { numRuns: 60, seed: 1 });
  });

  it('chooses a step that bridges the pauses between bursts', () => {
    const bursts = { time: range(N).map((t) => 1.6e9 + 3300 * Math.floor(t / 12) + (t % 12)), x };
    expect(tableOf(bursts, { resample: 'last' }).timeline.step).toEqual({ amount: 1, unit: 'hour' });
  });

  it('is suggested for very uneven rows, and follows the calendar', () => {
    const uneven = {
      time: range(N).map((t) => 1.6e9 + 1200 * (t >> 1) + (t % 2) * (10 + ((t * t * 37) % 190))),
      x,
    };
    const [suggestion] = tableOf(uneven).notes;
    expect(tableOf(uneven, suggestion.choices![0].options).timeline.step).toEqual({
      amount: 30,
      unit: 'minute',
    });
    const days = {
      ...written({ date: 'yyyy-MM-dd' }, times('day', 1, '2021-01-01')),
      x: range(N).map((t) => 1 + (t % 2) / 1e9),
    };
    expect(laidOut(tableOf(days, { resample: 'sum', every: '1mo' })).map(Math.round)).toEqual([
      31, 28, 31, 30,
    ]);
  });

  it.each([
    [{ x }, {}, /needs a time column/],
    [{ step: range(N), x }, { every: '1h' }, /must be a number/],
    [{ ...written({ date: 'yyyy-MM-dd' }, times('day')), x }, { every: '1ms' }, /too short/],
    [{ ...written({ date: 'yyyy-MM-dd' }, times('day')), x }, { every: '5m' }, /such as/],
  ])('is refused where it cannot work (%#)', (columns, options, message) =>
    expect(() => readText(csvOf(columns), { resample: 'mean', ...options })).toThrow(message),
  );
});
