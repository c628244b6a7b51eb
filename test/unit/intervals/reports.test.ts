import { deviation, mean, range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { analysis } from '../../../server/analysis/interval/analysis';
import type { IntervalOptions } from '../../../server/contract/options/interval';
import { interval } from '../../../server/statistics';
import { silentContext } from '../../context';
import { unitAr } from '../../simulate/processes';
import { type Columns, tableOf } from '../../tables';

const entryOn = (columns: Columns, options: IntervalOptions = {}) =>
  analysis.run(tableOf(columns), { columns: ['x'], ...options }, silentContext).report.intervals[0];
const dayOf = (day: number) => new Date(Date.UTC(2001, 0, 1 + day)).toISOString().slice(0, 10);
const rounded = (values: Float64Array) => values.map((value) => Number(value.toFixed(4)));
const x = rounded(unitAr(0.5, 300, 1));

describe('the interval report', () => {
  it('equals the library', () => {
    expect(entryOn({ x }, { statistic: 'sd', level: 0.9 })).toMatchObject(
      interval(x, { statistic: 'sd', level: 0.9 }),
    );
  });

  it('gives a trend per row, and says it per decade', () => {
    const years = { year: range(1900, 2020), x: range(120).map((t) => 0.008 * t + x[t] / 20) };
    const { estimate, summary, unit } = entryOn(years, { statistic: 'trend' });
    expect(estimate).toBeCloseTo(0.008, 3);
    expect(unit).toEqual({ name: 'decade', factor: expect.closeTo(10, 2) });
    expect(summary).toMatch(
      /^Rising 0\.0[78]\d* a decade \(95% interval 0\.07\d* to 0\.08\d*\); independent rows would/,
    );
  });

  it('a trend keeps time across a hole of years', () => {
    const days = range(300).map((t) => (t < 150 ? t : t + 2000));
    const columns = { date: days.map(dayOf), x: days.map((day, t) => day + x[t]) };
    expect(entryOn(columns, { statistic: 'trend' }).estimate).toBeCloseTo(1, 3);
  });

  it('takes a trend over an uneven count of time, in its own units', () => {
    const t = range(300).map((k) => k ** 2 + x[k] / 10);
    const { estimate, unit } = entryOn({ t, x: t.map((time, k) => time / 2 + x[k]) }, { statistic: 'trend' });
    expect(unit!.name).toBe('10,000 of "t"');
    expect(estimate * unit!.factor).toBeCloseTo(5000, 0);
  });

  it('gives no p-value for the share of a category', () =>
    expect(entryOn({ x: Array.from(x, (value) => (value > 0 ? 'up' : 'down')) }).pValue).toBeNull());

  it('leads with its condition where the series may be a walk, and draws no level for a sure one', () => {
    const rising = (n: number) => ({ x: range(n).map((t) => t / 20 + x[t % 300]) });
    expect(entryOn(rising(150)).summary).toMatch(
      /^If the series has a level that it returns to, the mean is/,
    );
    expect(entryOn(rising(1200)).plots[0].layers.map(({ label }) => label)).toEqual(['x']);
  });

  it('refuses a column of dates', () =>
    expect(() => entryOn({ date: range(300).map(dayOf), x }, { columns: ['date'] })).toThrow('holds times'));

  it('annualises a Sharpe ratio by the rows in a year', () => {
    const weekdays = range(420).filter((day) => day % 7 < 5);
    const { estimate, unit } = entryOn({ date: weekdays.map(dayOf), x }, { statistic: 'sharpe' });
    expect(estimate).toBeCloseTo(mean(x)! / deviation(x)!, 8);
    expect(unit!.factor).toBeCloseTo(Math.sqrt(261), 0);
  });

  const later = mean(x.subarray(100))! - mean(x.subarray(0, 100))!;
  const thirds = range(300).map((t) => (t < 100 ? 'a' : t < 200 ? 'b' : 'c'));
  const alternate = range(300).map((t) => (x[(7 * t) % 300] > 0 ? 'on' : 'off'));
  const meanOf = (labels: string[], label: string) => mean(x.filter((_, t) => labels[t] === label))!;
  it.each<[string, Columns, IntervalOptions, number]>([
    ['rows', {}, { split: '100' }, later],
    ['dates', { date: range(300).map(dayOf) }, { split: dayOf(100) }, later],
    ['years', { year: range(1701, 2001) }, { split: '1801' }, later],
    ['halves', { step: range(300) }, { split: 'half' }, mean(x.subarray(150))! - mean(x.subarray(0, 150))!],
    [
      'series',
      { ticker: thirds, date: range(300).map((t) => dayOf(t % 100)) },
      { between: ['c,a'] },
      meanOf(thirds, 'c') - meanOf(thirds, 'a'),
    ],
    [
      'categories',
      { step: range(300), state: alternate },
      { with: 'state', between: ['on', 'off'] },
      meanOf(alternate, 'on') - meanOf(alternate, 'off'),
    ],
  ])('takes a difference between %s', (_, others, options, expected) => {
    expect(entryOn({ ...others, x }, { statistic: 'difference', ...options }).estimate).toBeCloseTo(
      expected,
      8,
    );
  });

  it('lines a panel up by date, although its series start apart', () => {
    const factor = unitAr(0, 400, 9);
    const rows = range(8).flatMap((k) => range(12 * k, 400).map((day) => ({ k, day })));
    const own = unitAr(0, rows.length, 3);
    const { standardError, findings } = entryOn({
      ticker: rows.map(({ k }) => `T${k}`),
      date: rows.map(({ day }) => dayOf(day)),
      x: rows.map(({ day }, t) => factor[day] + own[t] / 10),
    });
    expect(standardError! * Math.sqrt(400)).toBeGreaterThan(0.75);
    expect(findings.join()).toMatch(/8 series are added up by date/);
  });

  it('tells why a random walk has no mean, and what to ask instead', () => {
    const steps = unitAr(0, 2000, 1);
    for (let t = 1; t < steps.length; t++) steps[t] += steps[t - 1];
    const { lower, summary, remedies } = entryOn({ x: steps });
    expect(lower).toBeNull();
    expect(summary).toMatch(/random walk.*trend.*differences/);
    for (const { options } of remedies) expect(entryOn({ x: steps }, options).lower).not.toBeNull();
  });

  it('names the line of a wild value', () => {
    expect(entryOn({ x: x.with(48, 500) }).findings.join()).toMatch(/One value, at line 50,/);
  });

  it("keeps a column's name inside a comment of the code", () => {
    const name = 'a\nimport os';
    const table = tableOf({ x });
    table.columns[0].name = name;
    const [{ snippets }] = analysis.run(table, { columns: [name] }, silentContext).report.intervals;
    const lines = snippets
      .flatMap(({ code }) => code.split('\n'))
      .filter((line) => line.includes('import os'));
    expect(lines.map((line) => line[0])).toEqual(['#', '#']);
  });

  it.each<[IntervalOptions, RegExp]>([
    [{ statistic: 'quantile' }, /needs its probability/],
    [{ statistic: 'correlation' }, /second column/],
    [{ statistic: 'correlation', with: 'x' }, /itself/],
    [{ statistic: 'difference' }, /later period, or another column/],
    [{ statistic: 'difference', split: '2030' }, /a date after 2001-01-01 and up to 2001-10-27/],
    [{ statistic: 'difference', split: '2001-03', with: 'kind' }, /not both/],
    [{ statistic: 'difference', with: 'kind' }, /Name two categories/],
    [{ columns: ['kind'] }, /3 categories/],
    [{ split: '2001-03' }, /only when Statistic is difference/],
  ])('refuses %j with its cause', (options, cause) => {
    const kind = range(300).map((t) => ['red', 'green', 'blue'][Math.floor(Math.abs(x[t]) * 1000) % 3]);
    expect(() => entryOn({ date: range(300).map(dayOf), x, kind }, options)).toThrow(cause);
  });
});
