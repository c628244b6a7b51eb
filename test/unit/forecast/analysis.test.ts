import { cumsum, range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { withoutLapsed } from '../../../server/contract/options/definition';
import { type FitOptions, fitOptions } from '../../../server/contract/options/fit';
import { analysis } from '../../../server/analysis/fit/analysis';
import { forecast } from '../../../server/statistics';
import { seededUniform } from '../../../server/statistics/numerics/random';
import { readingAlike } from '../../../server/table/schema';
import { silentContext } from '../../context';
import { type Columns, csvOf, readText, tableOf } from '../../tables';

const DAY = 86_400_000;
const day = (time: number) => new Date(time).toISOString().slice(0, 10);
const daysFrom = (first: string, count: number) => range(count).map((k) => Date.parse(first) + k * DAY);
const isWeekday = (time: number) => new Date(time).getUTCDay() % 6 !== 0;
const uniform = (n: number, seed = 1) => Array.from({ length: n }, seededUniform(seed));

function outcomeOn(columns: Columns, options: FitOptions, toPredict?: Columns) {
  const readAlike = (table) => readText(csvOf(toPredict!), readingAlike(table, {}));
  const predict = toPredict && 'later.csv';
  return analysis.run(
    tableOf(columns),
    { target: 'y', predict, ...options },
    { ...silentContext, readAlike },
  );
}
const reportOn = (...given: Parameters<typeof outcomeOn>) => outcomeOn(...given).report;
const timesAfter = (time: (string | number)[], steps: number) => {
  // Only the latest rows have a value, so that there is little to fit.
  const y = uniform(time.length).map((value, t) => (t < time.length - 12 ? NaN : value));
  return reportOn({ time, y }, { steps }).forecasts!.map((entry) => entry.time);
};

describe('forecasts are dated', () => {
  const months = (date: number, every = 1) =>
    range(24).map((k) => day(Date.UTC(2022, every * k + Number(date === 0), date)));

  it('by calendar months, month ends and quarters', () => {
    expect(timesAfter(months(15), 2)).toEqual(['2024-01-15', '2024-02-15']);
    expect(timesAfter(months(0), 3)).toEqual(['2024-01-31', '2024-02-29', '2024-03-31']);
    expect(timesAfter(months(1, 3), 2)).toEqual(['2028-01-01', '2028-04-01']);
  });

  it('by the last working day of each month', () => {
    const open = daysFrom('2022-01-01', 795).filter(isWeekday).map(day);
    const ends = open.filter((date, k) => open[k + 1] && open[k + 1].slice(0, 7) !== date.slice(0, 7));
    expect(timesAfter(ends, 2)).toEqual(['2024-03-29', '2024-04-30']);
  });

  it('by business days, without the holidays of earlier years', () => {
    const open = daysFrom('2017-01-02', 2545)
      .filter(isWeekday)
      .map(day)
      .filter((date) => !date.endsWith('12-25'));
    expect(open.at(-1)).toBe('2023-12-21');
    expect(timesAfter(open, 3)).toEqual(['2023-12-22', '2023-12-26', '2023-12-27']);
  });

  it('by market hours, over the night and the weekend', () => {
    const bars = daysFrom('2024-01-01', 26)
      .filter(isWeekday)
      .flatMap((time) => range(10, 16).map((hour) => `${day(time)} ${hour}:30`));
    expect(timesAfter(bars.slice(0, -1), 3)).toEqual([
      '2024-01-26 15:30:00',
      '2024-01-29 10:30:00',
      '2024-01-29 11:30:00',
    ]);
  });

  it('by a counter, and not at all without a time', () => {
    expect(timesAfter(range(0, 300, 10), 2)).toEqual([300, 310]);
    expect(reportOn({ y: uniform(30) }, { steps: 1 }).forecasts).toMatchObject([
      { group: null, step: 1, time: null },
    ]);
  });
});

describe('a fit with steps', () => {
  it('equals the library, and exports what it reports', () => {
    const y = uniform(80);
    const { report, tables } = outcomeOn({ y }, { steps: 3, level: 0.8 });
    const library = forecast(y, { steps: 3, level: 0.8 });
    expect(report).toMatchObject({
      forecasts: library.forecasts,
      cvRmse: library.cvRmse,
      model: 'linear',
      gap: 2,
      n: 80,
    });
    expect([...tables.forecasts().rows()]).toEqual(
      library.forecasts.map(({ step, value, lower, upper }) => [null, step, null, value, lower, upper]),
    );
  });

  it('goes on from the end of each series of a panel, and names those that are too short', () => {
    const rows = [40, 30, 4].flatMap((length, k) =>
      daysFrom('2024-01-01', length).map((time, t) => ['abc'[k], day(time), 100 * k + (k + 1) * t]),
    );
    const [store, date, y] = range(3).map((column) => rows.map((row) => row[column]));
    const { forecasts, findings } = reportOn({ store, date, y }, { steps: 1 });
    expect(forecasts).toMatchObject([
      { group: 'a', time: '2024-02-10', value: expect.closeTo(40, 0) },
      { group: 'b', time: '2024-01-31', value: expect.closeTo(160, 0) },
    ]);
    expect(findings.join()).toContain('"c"');
  });

  it('keeps the phase of a season over a hole too long to be filled', () => {
    const days = range(1200).filter((t) => t < 300 || t >= 1190);
    const date = days.map((t) => day(Date.parse('2020-01-01') + t * DAY));
    const noise = uniform(1200);
    const { forecasts, n } = reportOn({ date, y: days.map((t) => 10 * (t % 7) + noise[t]) }, { steps: 7 });
    expect(n).toBe(310);
    for (const { step, value } of forecasts!)
      expect(Math.abs(value - 10 * ((1199 + step) % 7) - 0.5)).toBeLessThan(1);
  });

  it('answers in the units of the data after a transform', () => {
    const y = range(40).map((t) => 100 * 1.02 ** t);
    expect(reportOn({ y }, { steps: 5, transforms: ['log-return'] }).forecasts![4].value).toBeCloseTo(
      100 * 1.02 ** 44,
      2,
    );
  });

  it('says that noise is no better forecast than by its mean, and a walk than by its last value', () => {
    const y = uniform(400, 4);
    expect(reportOn({ y }, { steps: 5 }).summary).toContain('nothing is gained over repeating the mean');
    const walk = cumsum(y, (u) => u - 0.5);
    expect(reportOn({ y: walk }, { steps: 5 }).summary).toContain(
      'nothing is gained over repeating the last value',
    );
  });

  it('lets the options of other fits lapse in the panel', () => {
    const given = { steps: 2, model: 'kernel', bandwidth: 2, horizon: 3, foldCount: 4, lags: 5 } as const;
    expect(withoutLapsed(fitOptions, given)).toEqual({ steps: 2, lags: 5 });
  });

  it('takes no lags, as a fit on inputs leaves them set in the panel', () => {
    const y = uniform(140).map((u, t) => 10 * (t % 7) + u);
    const { forecasts, lags } = reportOn({ y }, { steps: 7, lags: 0 });
    expect(lags).toBe(0);
    expect(forecasts!.map(({ value }) => value)).toEqual(
      range(7).map((t) => expect.closeTo(10 * t + 0.5, 0)),
    );
  });

  it('refuses more lags than the rows can fit', () =>
    expect(() => reportOn({ y: uniform(60) }, { steps: 2, lags: 55 })).toThrow('No model with 55 lags'));

  it('writes enough digits to show a narrow interval about a large value', () => {
    const { summary } = reportOn({ y: uniform(100).map((u) => 1e7 + u) }, { steps: 1 });
    expect(summary).toMatch(/is 10,?000,?000\.[456]/);
  });

  it('refuses options that would have no effect', () => {
    expect(() => reportOn({ y: uniform(30) }, { steps: 2, model: 'kernel' })).toThrow(
      'Model has no effect when Forecast steps is given',
    );
    expect(() => reportOn({ y: uniform(30) }, { level: 0.9 })).toThrow('only when Forecast steps is given');
  });
});

describe('inputs that are known ahead', () => {
  const date = daysFrom('2024-01-01', 124).map(day);
  const offer = [
    ...uniform(120, 2).map((u) => (u < 0.3 ? 'sale' : 'usual')),
    'sale',
    'usual',
    'sale',
    'sale',
  ];
  const y = uniform(124, 3).map((u, t) => 10 + u + 20 * Number(offer[t] === 'sale'));
  const past = { date: date.slice(0, 120), offer: offer.slice(0, 120), y: y.slice(0, 120) };
  const expected = [30.5, 10.5, 30.5, 30.5].map((value) => expect.closeTo(value, 0));

  it('come from the rows whose target is empty', () => {
    const report = reportOn({ date, offer, y: y.map((value, t) => (t < 120 ? value : NaN)) }, { steps: 4 });
    expect(report.inputs).toEqual(['offer']);
    expect(report.forecasts!.map(({ value }) => value)).toEqual(expected);
  });

  it('come from the file to predict, whose rows that are already past get no forecast', () => {
    expect(
      reportOn(past, { steps: 4 }, { date: date.slice(119), offer: offer.slice(119) }).predictions,
    ).toEqual([null, ...expected]);
  });

  it('are refused where their lags make too many', () => {
    const later = { date, offer, y: y.map((value, t) => (t < 120 ? value : NaN)) };
    expect(() => reportOn(later, { steps: 4, inputLags: 1000 })).toThrow('1001 inputs, lags included');
  });

  it('are refused where they are asked for and their future is not given', () => {
    expect(() => reportOn(past, { steps: 4, inputs: ['offer'] })).toThrow('known for 0 of the 4 steps');
  });
});
