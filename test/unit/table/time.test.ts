import { range } from 'd3-array';
import { DateTime, type DurationLikeObject } from 'luxon';
import { describe, expect, it } from 'vitest';
import { textSource } from '../../../server/table/source';
import { readTable } from '../../../server/table/read';
import { csvOf, notesOf, readText, tableOf } from '../../tables';
import { laidOut } from './timed-rows';

const N = 400;
const x = range(N).map((t) => ((t * t) % 101) / 8);
const stamps = (pattern: string, unit: keyof DurationLikeObject, from = '2021-11-20') =>
  range(N).map((t) =>
    DateTime.fromISO(from, { zone: 'utc', locale: 'en-US' })
      .plus({ [unit]: t })
      .toFormat(pattern),
  );
const quoted = (cells: string[]) => cells.map((cell) => (cell.includes(',') ? `"${cell}"` : cell));
const pick = <T>(values: T[], rows: number[]) => rows.map((row) => values[row]);

describe('time', () => {
  it.each<[string, keyof DurationLikeObject, string?]>([
    ["yyyy-MM-dd'T'HH:mm:ssZZ", 'hour'],
    ['dd/MM/yyyy HH.mm.ss', 'hour'],
    ['M/d/yyyy h:mm a', 'hour'],
    ['dd.MM.yy', 'day'],
    ['yy-MM-dd', 'day'],
    ['M/d/yy', 'month', '1940-01-01'],
    ['EEEE, MMMM d, yyyy', 'day'],
    ['d-MMM-yy', 'day'],
    ['MMM-yy', 'month', '1990-01-01'],
    ['MMM dd HH:mm:ss', 'hour', '2021-12-25'],
    ['EEE MMM d HH:mm:ss yyyy', 'hour'],
    ["EEE MMM dd yyyy HH:mm:ss 'GMT+0200 (CEST)'", 'hour'],
    ['dd/MMM/yyyy:HH:mm:ss ZZZ', 'minute'],
    ['yyyy-MM-dd_HH-mm-ss', 'second'],
    ["yyyyMMdd'T'HHmmss", 'minute'],
    ['HH:mm dd.MM.yyyy', 'hour'],
    ['X', 'second'],
    ['x', 'minute'],
    ['yyyyMMdd', 'day'],
    ['yyyyMMddHH', 'hour'],
    ['yyyyMMddHHmm', 'minute'],
    ['yyyyMM', 'month'],
    ['yyMMdd', 'day'],
    ['kkkkWW', 'week'],
    ['yyyy-MM', 'month'],
    ['yyyy', 'year', '1600-01-01'],
  ])('reads %s, a row each %s, in order and with no gap', (pattern, unit, from) => {
    const table = tableOf({ date: quoted(stamps(pattern, unit, from)), x });
    expect(table.timeline.step).toEqual({ amount: 1, unit });
    expect(laidOut(table)).toEqual(x);
  });

  it.each([
    { Date: stamps('dd/MM/yyyy', 'hour'), Time: stamps('HH:mm', 'hour') },
    { date: stamps('yyyyMMdd', 'hour'), time: stamps('Hmm', 'hour') },
    { date: range(N).map((t) => (44_000 + t / 24).toFixed(6)) },
    {
      year: stamps('yyyy', 'hour'),
      month: stamps('M', 'hour'),
      day: stamps('d', 'hour'),
      hour: stamps('H', 'hour'),
    },
  ] as Record<string, string[]>[])('joins the parts of a time (%#)', (parts) => {
    expect(tableOf({ ...parts, x }).timeline).toMatchObject({
      step: { amount: 1, unit: 'hour' },
      rowAt: null,
      groupNames: [],
    });
  });

  it('invents no gap in hhmmss, or on a 12-hour clock without AM and PM', () => {
    expect(laidOut(tableOf({ time: stamps('HHmmss', 'second', '2021-01-01T09:58'), x }))).toEqual(x);
    expect(laidOut(tableOf({ time: stamps('yyyy-MM-dd hh:mm', 'hour'), x }))).toEqual(x);
  });

  const date = stamps('yyyy-MM-dd', 'day');
  const withRows = (rows: number[]) => tableOf({ date: pick(date, rows), x: pick(x, rows) });

  it.each([
    ['newest first', range(N).reverse()],
    ['unsorted', range(N).map((t) => (t * 77) % N)],
  ])('orders rows that are %s, and says so', (words, rows) => {
    expect([laidOut(withRows(rows)), notesOf(withRows(rows))]).toEqual([x, expect.stringContaining(words)]);
  });

  it('keeps a hole open, but not a weekend or a holiday', () => {
    const absent = (t: number) => t >= 100 && t < 120;
    expect(laidOut(withRows(range(N).filter((t) => !absent(t))))).toEqual(
      x.map((value, t) => (absent(t) ? NaN : value)),
    );
    const open = range(N).filter((t) => t % 7 > 1 && t % 45 !== 0);
    expect([laidOut(withRows(open)), withRows(open).timeline.step]).toEqual([
      pick(x, open),
      { amount: 1, unit: 'business day' },
    ]);
  });

  it('reports duplicates, irregular spacing and an open day order', () => {
    expect(notesOf(withRows([0, ...range(N)]))).toMatch(/Duplicate times.*line 3/);
    expect(notesOf(tableOf({ time: range(N).map((t) => t * t + Math.sin(t)), x }))).toMatch(/irregular/);
    expect(notesOf(tableOf({ date: stamps('dd/MM/yyyy', 'month', '2000-01-01'), x }))).toMatch(
      /ambiguous.*day-first/,
    );
  });

  it('breaks a resumed run where it goes back', () => {
    const table = tableOf({ step: [...range(250), ...range(200, 350)], x });
    expect([laidOut(table), table.timeline.runs.map(({ end }) => end)]).toEqual([x, [250, N]]);
  });
});

describe('several series', () => {
  const day = stamps('yyyy-MM-dd', 'day');
  const byTurns = [...x.filter((_, t) => t % 2 === 0), ...x.filter((_, t) => t % 2)];

  it.each<[string, Record<string, (string | number)[]>, number[]]>([
    [
      'stacked tickers',
      { name: x.map((_, t) => (t < 200 ? 'AA' : 'BB')), day: x.map((_, t) => day[t % 200]) },
      x,
    ],
    [
      'interleaved tickers',
      { name: x.map((_, t) => 'AB'[t % 2]), day: x.map((_, t) => day[t >> 1]) },
      byTurns,
    ],
    [
      'rooms polled in turn',
      { room: x.map((_, t) => 'AB'[t % 2]), time: x.map((_, t) => 1.6e9 + 60 * (t >> 1) + 2 * (t % 2)) },
      byTurns,
    ],
    ['chains', { chain: x.map((_, t) => Number(t >= 200)) }, x],
    ['steps that start again', { step: x.map((_, t) => t % 200) }, x],
  ])('keeps %s apart', (_, columns, expected) => {
    const table = tableOf({ ...columns, x });
    expect(table.timeline.runs).toEqual([
      { start: 0, end: 200, group: 0 },
      { start: 200, end: N, group: 1 },
    ]);
    expect(laidOut(table)).toEqual(expected);
  });

  it('does not take a label that cycles along one series for groups', () => {
    expect(
      tableOf({ shift: x.map((_, t) => 'ABC'[t % 3]), x: x.map((_, t) => Math.sin(t / 9)) }).timeline
        .groupNames,
    ).toEqual([]);
  });

  it('shows one group, and takes files for chains', () => {
    expect(laidOut(tableOf({ chain: x.map((_, t) => t % 2), x }, { only: '1' }))).toEqual(byTurns.slice(200));
    expect(
      readTable(
        ['a.csv', 'b.csv'].map((name) => textSource(name, csvOf({ x }))),
        {},
      ).timeline,
    ).toMatchObject({ chains: true, groupNames: ['a.csv', 'b.csv'] });
  });

  it("leaves out Stan's warm-up, and says so", () => {
    const table = readText(
      '# save_warmup = 1\nlp__,x\n-9,50\n-8,40\n# Adaptation terminated\n-1,1\n-2,3\n-1,2\n',
    );
    expect([table.rows, laidOut(table), notesOf(table)]).toEqual([
      5,
      [1, 3, 2],
      expect.stringMatching(/2 rows of Stan's warm-up/),
    ]);
  });
});
