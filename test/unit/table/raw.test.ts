import { range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { defaultColumn } from '../../../server/table/default-column';
import { type RawColumn, type RawTable } from '../../../server/table/formats/raw';
import { columnsToLoad, readTable } from '../../../server/table/read';
import { readingAlike } from '../../../server/table/schema';
import { columnNamed, seriesOf } from '../../../server/table/series-of';
import { SAMPLE_ROWS, textSource } from '../../../server/table/source';
import type { Table } from '../../../server/table/table';
import { columnOf, csvOf, notesOf, tableOf } from '../../tables';

const DAY = 86_400_000;
const iso = (day: number) => new Date(1.6e12 - (1.6e12 % DAY) + day * DAY).toISOString().slice(0, 10);
const numbers = (name: string, values: number[], kind: 'numbers' | 'times' = 'numbers'): RawColumn => ({
  name,
  kind,
  values: Float64Array.from(values),
});
const raw = (columns: RawColumn[], rows = columns[0].values.length): RawTable => ({
  name: 'data.bin',
  origin: { format: 'a test' },
  rows,
  columns,
});
const contents = ({ columns, timeline }: Table) => ({
  columns: columns.map(({ name, kind, measured, values, levels }) => [
    name,
    kind,
    measured,
    [...values],
    levels,
  ]),
  timeline,
});

describe('raw columns', () => {
  const rows = range(60);
  const day = rows.map((t) => iso(t >> 1));
  const x = rows.map((t) => (t === 7 ? NaN : t === 9 ? -9999 : ((t * t) % 17) / 4));
  const price = rows.map((t) => `$${(t * 7) % 11}.50`);
  const columns = (): RawColumn[] => [
    numbers('day', day.map(Date.parse), 'times'),
    {
      name: 'ticker',
      kind: 'codes',
      values: Float64Array.from(rows, (t) => 2 - (t % 2)),
      labels: ['-', 'B', 'A'],
    },
    numbers('x', x),
    { name: 'price', kind: 'cells', values: price },
  ];
  const asText = { day, ticker: rows.map((t) => 'AB'[t % 2]), x, price };

  it('give the table that the same cells give as text', () =>
    expect(contents(readTable([raw(columns())], {}))).toEqual(contents(tableOf(asText))));

  it('are not copied, and lose their infinities with a note', () => {
    const [plain, infinite] = [numbers('x', x), numbers('y', x.with(3, Infinity))];
    const table = readTable([raw([plain, infinite])], {});
    expect(table.columns[0].values.buffer).toBe((plain.values as Float64Array).buffer);
    expect([columnOf(table, 'y')[3], notesOf(table)]).toEqual([
      NaN,
      expect.stringMatching(/"Infinity" \(line 4/),
    ]);
  });

  it('join a text file as a second chain', () => {
    const table = readTable([raw([numbers('y', [1.5, 4, 2])]), textSource('b.csv', 'z,y\n1,7\n2,3.5\n')], {});
    expect([columnOf(table, 'y'), columnOf(table, 'z')]).toEqual([
      [1.5, 4, 2, 7, 3.5],
      [NaN, NaN, NaN, 1, 2],
    ]);
  });

  it("find a sheet's header under its title, and offer the other sheets", () => {
    const grid = [['Report'], [], ['day', 'x'], ...rows.map((t) => [iso(t), t % 7])];
    const origin = { format: 'Excel', tables: ['Data', 'Notes'], table: 'Data' };
    const sheet = {
      ...textSource('a.xlsx', grid.map((row) => `${row[0] ?? ''}\t${row[1] ?? ''}\n`).join('')),
      origin,
    };
    const table = readTable([sheet], {});
    expect([table.rows, table.lines[0], table.timeline.timeColumn]).toEqual([60, 4, 'day']);
    expect(table.notes[0].choices![0].options).toEqual({ table: 'Notes' });
    expect(() => readTable([sheet], { table: 'Sums' })).toThrow(/no table "Sums"/);
  });
});

it('reading fewer columns changes neither the chosen column nor the timeline', () => {
  const ROWS = 52_000;
  const layouts = fc.record({
    series: fc.constantFrom(1, 4, 130, 2600),
    stacked: fc.boolean(),
    time: fc.constantFrom('date', 'step', 'Time (s)', null),
    id: fc.constantFrom('permno', 'chain', 'label', null),
    asked: fc.constantFrom('a', 'b', 'count', null),
  });
  const property = fc.property(layouts, ({ series, stacked, time, id, asked }) => {
    const length = ROWS / series;
    const fill = (name: string, value: (t: number, k: number) => number, kind?: 'times') => {
      const at = (row: number) =>
        stacked
          ? value(row % length, Math.floor(row / length))
          : value(Math.floor(row / series), row % series);
      return numbers(name, range(ROWS).map(at), kind);
    };
    const codes = fill(id ?? '', (_, k) => (id === 'label' ? k : 30 * k + ((7 * k * k) % 29)));
    const columns = () => [
      ...(time ? [time === 'date' ? fill(time, (t) => t * DAY, 'times') : fill(time, (t) => t / 2)] : []),
      ...(id === 'label'
        ? [{ ...codes, kind: 'codes', labels: range(series).map((k) => `s${k}`) } as RawColumn]
        : []),
      ...(id && id !== 'label' ? [codes] : []),
      fill('count', (t, k) => (t * t + k * k * k) % 23),
      fill('a', (t, k) => Math.sin(t / 9 + k * k)),
      fill('b', (t, k) => Math.cos(t * t + k)),
    ];
    const choose = (head: Table) => [asked ?? defaultColumn(head)!];
    const heads = columns().map((column) => ({
      ...column,
      values: (column.values as Float64Array).slice(0, SAMPLE_ROWS),
    }));
    const [places] = columnsToLoad([raw(heads, ROWS)], {}, choose);
    const loaded = columns().map((column, place) => (places.includes(place) ? column : heads[place]));
    const [few, all] = [readTable([raw(loaded, ROWS)], {}, choose), readTable([raw(columns())], {})];
    expect(few.columns.length).toBeLessThan(all.columns.length);
    expect(choose(few)).toEqual(choose(all));
    const outcome = (table: Table) => {
      const { values, runs } = seriesOf(table, choose(table)[0]);
      const { timeColumn, groupColumns, step } = table.timeline;
      return [
        Buffer.from(values.buffer, 0, values.byteLength).toString('base64'),
        runs,
        timeColumn,
        groupColumns,
        step,
      ];
    };
    expect(outcome(few)).toEqual(outcome(all));
  });
  fc.assert(property, { numRuns: 12, seed: 3 });
});

describe('a file to predict', () => {
  const rows = range(300);
  const alike = (fitted: Table, columns: Parameters<typeof csvOf>[0]) =>
    readTable([textSource('new.csv', csvOf(columns))], readingAlike(fitted, {}));

  it('has the missing codes of the fitted file', () => {
    const fitted = tableOf({
      wide: rows.map((t) => (t * 37) % 1500),
      ozone: rows.map((t) => (t % 10 ? ((t * 37) % 41) - 20 : -200)),
    });
    const table = alike(fitted, { wide: [3, 5, 999, 4, -9999], ozone: [-200, -200, -200, -200, -200] });
    expect([columnOf(table, 'wide'), columnOf(table, 'ozone')]).toEqual([
      [3, 5, 999, 4, NaN],
      Array(5).fill(NaN),
    ]);
  });

  it('keeps a 999 beyond the fitted range, unless the fitted file has that code', () => {
    const small = rows.map((t) => (t * 37) % 41);
    const kept = alike(tableOf({ small }), { small: [3, 999] });
    expect(columnOf(kept, 'small')).toEqual([3, 999]);
    expect(kept.notes[0].message).toContain('999 was kept as a real value');
    const coded = tableOf({ small, other: small.map((value) => value || 999) });
    expect(columnOf(alike(coded, { small: [3, 999], other: [1, 2] }), 'small')).toEqual([3, NaN]);
  });

  it('has its groups, time and step', () => {
    const columns = (days: number[]) => ({
      shop: days.flatMap(() => [7, 9]),
      ts: days.flatMap((day) => [day, day].map((each) => 1.6e9 + 86_400 * each)),
      x: days.flatMap((day) => [day % 5, -day]),
    });
    const table = alike(tableOf(columns(rows), { group: 'shop' }), columns([404, 400]));
    expect([...seriesOf(table, 'x').values]).toEqual([0, NaN, NaN, NaN, 4, -400, NaN, NaN, NaN, -404]);
    expect(columnNamed(table, 'ts').kind).toBe('time');
  });
});

describe('options that name columns', () => {
  const columns = { price: [39.81, 2.5, -99, 4, -998], state: [1, 2, 9, 1, 2] };

  it.each([
    [['price = 39.81'], [NaN, 2.5, -99, 4, -998]],
    [['-99, -998'], [39.81, 2.5, NaN, 4, NaN]],
    [['price=-99,-998'], [39.81, 2.5, NaN, 4, NaN]],
    [['state=9, price=4'], [39.81, 2.5, -99, NaN, -998]],
  ])('understand %s as missing', (missing, expected) =>
    expect(columnOf(tableOf(columns, { missing }), 'price')).toEqual(expected),
  );

  it('take a code out of a category', () =>
    expect(
      columnNamed(tableOf(columns, { missing: ['state=9'], categories: ['state'] }), 'state').levels,
    ).toEqual(['1', '2']));

  it.each([{ missing: ['cost=1'] }, { keep: ['cost=1'] }, { numbers: ['cost'] }, { categories: ['cost'] }])(
    'refuse %j',
    (options) => expect(() => tableOf(columns, options)).toThrow(/no column "cost"/),
  );
});
