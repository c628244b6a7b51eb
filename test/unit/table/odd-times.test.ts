import { range } from 'd3-array';
import { DateTime } from 'luxon';
import { describe, expect, it } from 'vitest';
import type { Table } from '../../../server/table/table';
import { notesOf, readText, tableOf } from '../../tables';
import { laidOut, N, times, type Unit, written, x } from './timed-rows';

const expectTimes = (table: Table, at: DateTime[]) => {
  expect([...table.timeline.times!]).toEqual(at.map((time) => time.toMillis()));
  expect([table.timeline.rowAt, table.timeline.groupNames, notesOf(table)]).toEqual([null, [], '']);
};

describe('times', () => {
  it.each<[Record<string, string>, Unit, number?, string?]>([
    [{ time: 'yyyy-M-d H' }, 'hour'],
    [{ time: 'dd.MM.yyyy HH' }, 'hour', 6],
    [{ time: "yyyy-MM-dd'T'HH" }, 'hour'],
    [{ time: 'yyyy:MM:dd HH:mm:ss' }, 'minute'],
    [{ time: "yyyy'年'M'月'd'日'" }, 'day'],
    [{ time: 'yyyyMMdd:HHmm' }, 'hour'],
    [{ time: 'ddMMMyyyy:HH:mm:ss' }, 'hour'],
    [{ time: 'yyyy-ooo' }, 'day'],
    [{ date: 'yyyyooo' }, 'day'],
    [{ when: "kkkk-'W'WW-E" }, 'day'],
    [{ when: "q'Q'yyyy" }, 'quarter', 1, '1990-01-01'],
    [{ year: 'yyyy', yday: 'o' }, 'day'],
    [{ year: 'yyyy', n: 'o' }, 'day'],
    [{ year: 'yyyy', t: 'M' }, 'month', 1, '1990-01-01'],
    [{ MTU: "dd.MM.yyyy HH:mm '-' dd.MM.yyyy HH':59'" }, 'hour'],
    [{ Year: 'yyyy', Day: 'o', Hour: 'Hmm' }, 'minute', 90],
    [{ year: 'yyyy', month: 'M', day: 'd', hour: 'Hmm' }, 'hour', 6],
    [{ YY: 'yy', MM: 'MM', DD: 'dd', hh: 'HH', mm: 'mm' }, 'minute', 50],
    [{ year: 'kkkk', week: 'W' }, 'week'],
    [{ Jahr: 'kkkk', KW: 'W' }, 'week'],
    [{ obs_year: 'yyyy', obs_month: 'M', obs_day: 'd' }, 'day'],
    [{ fiscal_year: 'yyyy', fiscal_quarter: 'q' }, 'quarter', 1, '1990-01-01'],
    [{ date: 'yyyy-MM-dd', hour_utc: 'H' }, 'hour', 6],
    [{ Datum: 'dd.MM.yyyy', Stunde: 'H' }, 'hour'],
    [{ year: 'yyyy', quarter: "'Q'q" }, 'quarter', 1, '1990-01-01'],
    [{ Year: 'yyyy', Period: "'M'MM" }, 'month', 1, '1990-01-01'],
    [{ year: 'yyyy', month: 'MMMM' }, 'month', 1, '1990-01-01'],
    [{ date: 'yyyy-MM-dd', hour: 'H', minute: 'm' }, 'minute', 30],
    [{ year: 'yyyy', doy: 'o', time: 'HH:mm' }, 'hour'],
    [{ Date: 'dd-MM-yyyy', Hours: "HH:mm '-' HH':59'" }, 'hour'],
    [{ Date: 'dd-MM-yyyy', Hours: "HH:mm'-'HH':59'" }, 'hour'],
    [{ date: 'yyyy-MM-dd' }, 'day', 1, '0001-01-01'],
  ])('are read from %j', (patterns, unit, amount, from) => {
    const at = times(unit, amount, from);
    expectTimes(tableOf({ ...written(patterns, at), x }), at);
  });

  it.each<[string, Unit, number, string?]>([
    ['yyyy o M d H m', 'minute', 1, '2016-01-01'],
    ['yyyy M d H m', 'minute', 10],
    ['yyyy o H', 'hour', 3],
    ['yyMMdd', 'day', 1, '2020-01-01'],
    ['yy MM dd', 'day', 1],
    ['yy MM dd HH', 'hour', 6, '1999-12-20'],
    ["'724' yyyy M d", 'day', 1],
    ["'724' yyyyMMdd HHmm", 'minute', 5],
  ])('are read from the unnamed columns %s', (pattern, unit, amount, from) => {
    const at = times(unit, amount, from);
    expectTimes(readText(at.map((time, t) => `${time.toFormat(pattern)} ${x[t]}\n`).join('')), at);
  });

  it.each(['fr', 'de', 'es', 'it', 'pt', 'nl'])('are read with the months in the language %s', (locale) => {
    const at = times('month', 1, '1990-01-01');
    const local = at.map((time) => time.setLocale(locale));
    const layouts: Record<string, string>[] = [
      { when: 'd MMMM yyyy' },
      { when: 'MMM-yy' },
      { year: 'yyyy', month: 'MMM' },
    ];
    for (const patterns of layouts) expectTimes(tableOf({ ...written(patterns, local), x }), at);
  });

  it('are not read from labels or counts that only resemble them', () => {
    expect(tableOf({ batch: range(N).map((t) => `Set ${1 + (t >> 2)}`), x }).columns[0].kind).toBe(
      'category',
    );
    const counted = range(96).map((t) => `${1 + (t >> 5)} ${1 + ((t >> 3) % 4)} ${1 + (t % 8)} ${x[t]}\n`);
    expect(readText(counted.join('')).timeline.times).toBeNull();
    expect(laidOut(tableOf({ month: range(N).map((t) => 1 + (t % 13)), x }))).toEqual(x);
  });

  const months = times('month', 1, '1990-01-01');
  it.each<[Record<string, string>, Record<string, string>]>([
    [{ date: 'yyyyMM' }, { date: 'yyyy' }],
    [{ YYYYMM: 'yyyyMM' }, { YYYYMM: "yyyy'13'" }],
    [
      { year: 'yyyy', month: 'M' },
      { year: 'yyyy', month: "'13'" },
    ],
    [
      { year: 'yyyy', period: "'M'MM" },
      { year: 'yyyy', period: "'M13'" },
    ],
    [
      { year: 'yyyy', month: 'MMM' },
      { year: 'yyyy', month: "'Annual'" },
    ],
  ])(
    'written as %j leave out the yearly rows written as %j, among the months or after them',
    (monthly, yearly) => {
      const line = (patterns: Record<string, string>, t: number, value: number) =>
        `${Object.values(patterns).map((pattern) => months[t].toFormat(pattern))},${value}\n`;
      const years = range(0, N, 12).map((first) => ({
        own: range(first, first + 12)
          .map((t) => line(monthly, t, x[t]))
          .join(''),
        whole: line(yearly, first, 50.5),
      }));
      const among = years.map(({ own, whole }) => own + whole);
      for (const rows of [among, [...years.map(({ own }) => own), ...years.map(({ whole }) => whole)]]) {
        const table = readText(`${Object.keys(monthly)},x\n${rows.join('')}`);
        expect([laidOut(table), table.timeline.step]).toEqual([x, { amount: 1, unit: 'month' }]);
        expect(notesOf(table)).toMatch(/^[^\n]*10 rows stand for a whole year[^\n]*$/);
      }
    },
  );

  it('keep the thirteenth period of a year that is not said to have months', () => {
    const period = range(N).map((t) => 100 * (2005 + Math.floor(t / 13)) + 1 + (t % 13));
    expect(laidOut(tableOf({ period, x })).filter((value) => !Number.isNaN(value))).toEqual(x);
  });

  it("follow epidemiologists' weeks, which had a week 53 in 2014", () => {
    const week = range(N).map((t) => (t < 53 ? t + 1 : ((t - 53) % 52) + 1));
    const year = range(N).map((t) => (t < 53 ? 2014 : 2015 + Math.floor((t - 53) / 52)));
    expectTimes(tableOf({ year, week, x }), times('week', 1, '2013-12-29'));
  });

  it.each([
    ['Trade Date', 44_193],
    ['settle_dt', 44_193],
    ['Day', 44_193],
    ['as_of', 44_193],
    ['MJD', 59_211],
    ['datenum', 738_153],
  ])('are read from a count of days under "%s"', (name, first) =>
    expectTimes(tableOf({ [name]: range(first, first + N), x }), times('day')),
  );

  it('are read from days with the time of day as their fraction, under any name for the time', () =>
    expectTimes(tableOf({ Time: range(N).map((t) => (44_193 + t / 24).toFixed(6)), x }), times('hour')));

  it("are read from a date and the number of the day's half hour", () => {
    const at = times('minute', 30);
    const settlement_period = range(N).map((t) => (t % 48) + 1);
    expectTimes(tableOf({ ...written({ date: 'yyyy-MM-dd' }, at), settlement_period, x }), at);
  });

  it('do not take hours that were measured for the time of day', () => {
    const date = range(N).map((t) => times('day')[t >> 1].toISODate()!);
    const table = tableOf({
      date,
      worker: range(N).map((t) => 'ab'[t % 2]),
      hours_worked: x.map(Math.floor),
    });
    expect(table.timeline.groupNames).toEqual(['a', 'b']);
  });

  it('get a note if they are not understood, and can be given a format', () => {
    const columns = { ...written({ stamp: "'day' o 'of' yyyy 'at' H" }, times('hour')), x };
    expect(notesOf(tableOf(columns))).toMatch(/"stamp" looks like the time/);
    expectTimes(tableOf(columns, { timeFormat: 'day %j of %Y at %H' }), times('hour'));
    expectTimes(
      tableOf({ x, ...written({ key: 'ddMMyyyy' }, times('day')) }, { timeFormat: '%d%m%Y' }),
      times('day'),
    );
    expectTimes(
      tableOf(
        {
          x,
          ...written(
            { key: "ddMMyy HH'h'ZZ" },
            times('hour').map((time) => time.setZone('UTC+2')),
          ),
        },
        { timeFormat: '%d%m%y %Hh%z' },
      ),
      times('hour'),
    );
    expect(() => tableOf(columns, { timeFormat: '%Y/%m' })).toThrow(/fits no time column. "stamp" holds/);
    expect(() => tableOf(columns, { timeFormat: '%Y %Q' })).toThrow(/unknown code %Q/);
  });

  it('do not take a minimum for the minute', () => {
    const parts = written({ date: 'yyyy-MM-dd', hour: 'H' }, times('hour'));
    expectTimes(tableOf({ ...parts, min: x.map(Math.floor), max: x }), times('hour'));
  });

  it('keep the order of a typical year, whose months come from different years', () => {
    const days = range(365).map((t) => DateTime.utc(2021).plus({ days: t }));
    const date = days.map((day) => day.set({ year: 1980 + ((day.month * 7) % 11) }).toISODate()!);
    const table = tableOf({ date, x: range(365).map((t) => x[t % N]) });
    expect([table.timeline.rowAt, notesOf(table)]).toEqual([null, expect.stringContaining('typical year')]);
  });

  it('refuse a date order that does not fit', () =>
    expect(() =>
      tableOf({ ...written({ date: 'MM/dd/yyyy' }, times('day')), x }, { dateOrder: 'day-first' }),
    ).toThrow(/not day-first: "12\/28\/2020"/));

  it.each([0, 60, N - 1])('leave a wild one in row %i in its place', (row) => {
    const table = tableOf({
      timestamp: range(N).map((t) => (t === row ? 253_402_300_799 : 1.6e9 + 60 * t)),
      x,
    });
    expect([table.timeline.step, laidOut(table)]).toEqual([{ amount: 1, unit: 'minute' }, x]);
    expect(notesOf(table)).toContain(`(line ${row + 2})`);
  });

  it('are offered, not taken, if they are random and uneven', () => {
    const born = range(N).map((t) =>
      new Date(((t * t * 7919 + t) % 18_000) * 86_400_000).toISOString().slice(0, 10),
    );
    const table = tableOf({ x, born });
    expect([laidOut(table), table.notes[0].choices![0].options]).toEqual([x, { time: 'born' }]);
  });

  it.each([false, true])(
    'keep their order across the autumn change, with jitter (newest first: %s)',
    (reversed) => {
      const local = times('minute', 10, '2021-10-30T12:00').map((time, t) =>
        time
          .plus({ seconds: (t * 7) % 5 })
          .setZone('Europe/Berlin')
          .toFormat('yyyy-MM-dd HH:mm:ss'),
      );
      const table = tableOf(reversed ? { local: local.toReversed(), x: x.toReversed() } : { local, x });
      expect([laidOut(table), notesOf(table)]).toEqual([x, expect.stringContaining('autumn')]);
    },
  );
});
