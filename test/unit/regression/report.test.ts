import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { analysis, fit } from '../../../server/analysis/fit/analysis';
import { timesAfter, timeText } from '../../../server/analysis/later-times';
import type { FitOptions } from '../../../server/contract/options/fit';
import { coefficientsTable } from '../../../server/contract/reports/fit-tables';
import * as library from '../../../server/statistics';
import { silentContext } from '../../context';
import { unitAr } from '../../simulate/processes';
import { type Columns, tableOf } from '../../tables';

const fitOf = (columns: Columns, options: FitOptions = {}) =>
  fit(tableOf(columns), { target: 'y', ...options }, silentContext);
const [a, b, error] = [unitAr(0.8, 400, 1), unitAr(0.3, 400, 2), unitAr(0.5, 400, 3)];
const y = a.map((value, t) => 2 * value - b[t] + error[t]);
const times = (count: number, hours: number) =>
  range(count).map((k) => new Date(Date.UTC(2024, 0, 1, hours * k)).toJSON().slice(0, 16));
const months = range(240).map((k) => new Date(Date.UTC(2000, k, 1)).toJSON().slice(0, 10));

describe('the report on a fit', () => {
  it("holds the library's answer", () => {
    const { report, rows } = fitOf({ a, b, y }, { transforms: ['difference'], model: 'linear' });
    const result = library.fit(y, { inputs: { a, b }, steps: [{ kind: 'difference' }], model: 'linear' });
    const { model, lambda, gap, cvRmse, intercept, coefficients } = result;
    expect(report).toMatchObject({ model, lambda, gap, cvRmse, intercept, coefficients });
    expect(rows().held_out).toEqual(result.heldOut);
  });

  it('takes the linear model for an exact line, though a spline rounds better', () => {
    const line = { year: range(1900, 2000), y: range(100).map((k) => 3 * k + 2) };
    expect(fitOf(line, { inputs: ['year'] }).report.summary).toMatch(/^Linear least squares/);
  });

  it('uses the only other column, even one that rises evenly', () => {
    const dose = range(200).map((k) => k / 2);
    const { inputs } = fitOf({ dose, y: dose.map((value, t) => Math.sqrt(value) + error[t] / 5) }).report;
    expect(inputs).toEqual(['dose']);
  });

  it('draws a spline against the time, or the row, when nothing else is given', () => {
    const axisOf = (columns: Columns) => fitOf(columns, { model: 'spline' }).report.plots[0].x;
    expect(axisOf({ date: months, y: y.slice(0, 240) })).toEqual({ label: 'date', scale: 'time' });
    expect(axisOf({ y: y.slice(0, 100) }).label).toBe('row');
  });

  it("names the unit and origin of a date's slope", () => {
    const { report } = fitOf(
      { date: months, y: months.map((_, k) => 50 + k + error[k] / 10) },
      { inputs: ['date'], model: 'linear' },
    );
    expect([report.intercept, report.coefficients[0].estimate]).toEqual([
      expect.closeTo(50, 0),
      expect.closeTo(12, 1),
    ]);
    expect(coefficientsTable(report).rows[1][0]).toBe('date, per year since 2000-01-01');
  });

  it('dates the forecast of a rising, seasonal series, and compares it with the seasonal naive one', () => {
    const truth = (k: number) => 300 + 0.1 * k + 5 * Math.sin((2 * Math.PI * k) / 12);
    const { forecast, comparison } = fitOf(
      { date: months, y: months.map((_, k) => truth(k) + b[k] / 10) },
      { horizon: 4 },
    ).report;
    expect(forecast).toEqual({ time: '2020-04-01', value: expect.closeTo(truth(243), 0) });
    expect(comparison.at(-1)).toMatchObject({
      name: 'Baseline: the value 12 rows before',
      rmse: expect.closeTo(1.2, 1),
    });
  });

  it('shares a coefficient between collinear inputs, and gives a constant none', () => {
    const { coefficients, findings } = fitOf(
      { a, copy: a, one: a.map(() => 1), b, y },
      { model: 'linear', inputs: ['a', 'copy', 'one', 'b'] },
    ).report;
    expect(coefficients.map(({ estimate }) => estimate)).toEqual(
      [1, 1, 0, -1].map((value) => expect.closeTo(value, 0.5)),
    );
    expect(findings.join()).toMatch(/Constant.*collinear/);
  });

  it('counts the rows that a missing value or a break costs', () => {
    const chain = range(400).map((t) => Number(t >= 200));
    // Two rows at the start of each chain, the missing row, and the two that look back at it.
    const reportOn = (y: Float64Array) => fitOf({ chain, y }, { lags: 2, model: 'linear' }).report;
    const { n, droppedRows, findings } = reportOn(a.with(100, NaN));
    expect([n, droppedRows]).toEqual([393, 7]);
    expect(findings.join()).toMatch(/Left out.*7 rows/);
    expect(reportOn(a).findings.join()).not.toMatch(/Left out/);
  });

  it('shows how much shuffled folds flatter a fit over time', () => {
    const { plots } = fitOf(
      { x: range(400), y: unitAr(0.9, 400, 4) },
      { inputs: ['x'], model: 'spline' },
    ).report;
    const [gapped, shuffled] = plots
      .find(({ id }) => id === 'lambda-path')!
      .layers.map((layer) => Math.min(...(layer.y as number[])) ** 2);
    expect(shuffled).toBeLessThan(0.5 * gapped);
  });

  it('draws the effect of the input that matters to a kernel', () => {
    const { effects } = fitOf({ a, b, y: b.map((value, t) => value ** 2 + error[t] / 10) }).report;
    const [{ x, y: means }] = effects[0].layers;
    expect(effects.map(({ title }) => title)).toEqual(['Effect of b']);
    expect(means).toEqual(x.map((value) => expect.closeTo(value ** 2, 0.5)));
  });

  it('judges the assumptions on a given bound, and calls a bound above the error of the mean vacuous', () => {
    const reportAt = (clip?: number) => fitOf({ a, b, y }, { clip, model: 'linear' }).report;
    expect([undefined, 20, 1].map((clip) => reportAt(clip).assumptions[2].status)).toEqual([
      'not checkable',
      'supported',
      'doubtful',
    ]);
    // A spike makes L large beside the mean's error, though not beside the bound.
    const x = unitAr(0, 1000, 1);
    const spiky = unitAr(0, 1000, 2).map((e, t) => x[t] + e / 10 + (t === 5 ? 30 : 0));
    const boundFor = (target: Float64Array) => fitOf({ x, y: target }, { model: 'linear' }).report.theory[0];
    expect(boundFor(spiky)).toMatchObject({
      vacuous: true,
      sentence: expect.stringMatching(/mean scores 1\.[34]/),
    });
    // With targets near ±1, L is about the mean's error, and 1,000 rows bring the bound well below it.
    const signs = x.map(Math.sign);
    const bounded = unitAr(0, 1000, 3).map((e, t) => signs[t] + e / 100);
    const [bound] = fitOf({ x: signs, y: bounded }, { inputs: ['x'], model: 'linear', clip: 1.1 }).report
      .theory;
    expect(bound).toMatchObject({ vacuous: false, sentence: expect.stringMatching(/clipped at L = 1.1/) });
  });

  it.each<[FitOptions, RegExp]>([
    [{ inputs: ['y'] }, /cannot predict itself/],
    [{ inputs: ['z'] }, /no column "z"/],
  ])('refuses inputs that cannot be (%#)', (options, message) => {
    expect(() => fitOf({ a, y }, options)).toThrow(message);
  });
});

describe('a file to predict', () => {
  it("is refused where its time step is not the lags'", () => {
    const { predict } = fitOf({ time: times(400, 6), y }, { lags: 2, model: 'linear' });
    const rowsAt = (hours: number) => tableOf({ time: times(20, hours), y: y.slice(0, 20) });
    expect(() => predict(rowsAt(24))).toThrow(/24 hours apart.*6 hours apart/);
    expect(predict(rowsAt(6)).values.filter(Number.isFinite)).toHaveLength(18);
  });

  it('takes its place in a trend and season from its dates', () => {
    const truth = (k: number) => k / 10 + Math.cos((2 * Math.PI * k) / 7);
    const days = times(300, 24);
    const { predict } = fitOf(
      { date: days.slice(0, 200), y: range(200).map((k) => truth(k) + b[k] / 100) },
      { transforms: ['detrend'], periods: [7], lags: 0, horizon: 0, model: 'linear' },
    );
    expect([...predict(tableOf({ date: days.slice(290), other: y.slice(290, 300) })).values]).toEqual(
      range(290, 300).map((k) => expect.closeTo(truth(k), 1)),
    );
  });
});

it('exported fitted values carry their time and series', () => {
  const table = tableOf({
    date: [...times(200, 24), ...times(200, 24)],
    site: range(400).map((k) => (k < 200 ? 'north' : 'south')),
    a,
    y,
  });
  const { header, rows } = analysis
    .run(table, { target: 'y', model: 'linear' }, silentContext)
    .tables.fitted();
  expect([header.slice(-2), [...rows()][201].slice(-2)]).toEqual([
    ['time', 'series'],
    ['2024-01-02', 'south'],
  ]);
});

it.each<[string, (k: number) => number | null, string[]]>([
  ['month ends', (k) => Date.UTC(2019, k + 1, 0), ['2024-01-31', '2024-02-29']],
  [
    'working days',
    (k) => (k % 7 > 4 || k > 53 ? null : Date.UTC(2024, 0, 1 + k)),
    ['2024-02-26', '2024-02-27'],
  ],
  ['hours', (k) => Date.UTC(2024, 0, 1, k), ['2024-01-03 12:00', '2024-01-03 13:00']],
])('the times after the last row follow the calendar (%s)', (_, timeOf, expected) => {
  const dates = range(60).flatMap((k) => timeOf(k) ?? []);
  const table = tableOf({ date: dates.map((time) => new Date(time).toJSON()), y: y.slice(0, dates.length) });
  expect(timesAfter(table, dates.length - 1, 2)!.map((time) => timeText(table, time))).toEqual(expected);
});
