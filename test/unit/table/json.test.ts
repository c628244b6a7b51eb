import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { columnOf, notesOf, readText } from '../../tables';

const X = [1.5, 2.5, NaN, 4, -1.25, 0];
const days = X.map((_, i) => `2024-01-0${i + 1}`);
const records = X.map((x, i) => ({ day: days[i], x }));
const keyed = <T>(values: T[], keys: (string | number)[] = range(6)) =>
  Object.fromEntries(values.map((value, i) => [keys[i], value]));
const read = (document: unknown, options = {}) =>
  readText(JSON.stringify(document, null, 1), options, 'data.json');

describe('JSON', () => {
  it.each(
    Object.entries({
      records,
      columns: { day: days, x: X },
      'rows under a header': [['day', 'x'], ...records.map(Object.values)],
      "pandas' columns": { day: keyed(days), x: keyed(X) },
      "pandas' index": keyed(records),
      "pandas' split": { columns: ['day', 'x'], index: range(6), data: records.map(Object.values) },
      "pandas' table": { schema: { fields: [{ name: 'day' }, { name: 'x' }] }, data: records },
      'an API reply': { status: 200, units: { x: 'm' }, result: { hourly: { day: days, x: X } } },
      'days as keys, beside metadata': {
        Meta: { '1. About': 'prices', '2. Zone': 'UTC' },
        Series: keyed(
          X.map((x) => ({ x: String(x) })),
          days,
        ),
      },
    }),
  )('reads %s', (_, document) => expect(columnOf(read(document), 'x')).toEqual(X));

  it("reads a bare array, with Python's NaN", () =>
    expect(columnOf(readText(`[${X}]`, {}, 'data.json'), 'value')).toEqual(X));

  it('takes the likeliest table and offers the other', () => {
    const document = { a: { rows: records.slice(0, 3) }, b: { rows: records } };
    const { rows, notes } = read(document);
    expect([rows, read(document, notes[0].choices![0].options).rows]).toEqual([6, 3]);
  });

  it('reads JSON Lines with changing keys and a half-written last line', () => {
    const table = readText(
      '{"loss": 1}\n{"loss": 2, "eval": {"loss": 5}}\n{"loss": 3}\n{"lo',
      {},
      'log.jsonl',
    );
    expect([columnOf(table, 'loss'), columnOf(table, 'eval.loss')]).toEqual([
      [1, 2, 3],
      [NaN, 5, NaN],
    ]);
    expect(notesOf(table)).toMatch(/line 4\) is half written/);
  });

  it("keeps whole-number keys in the file's order, and says if keys are repeated", () => {
    const text = (keys: number[]) => `{"x": {${keys.map((key, i) => `"${key}": ${i + 0.5}`)}}}`;
    const table = readText(text([507, 68, 405, 2]), {}, 'data.json');
    expect([columnOf(table, 'index'), columnOf(table, 'x')]).toEqual([
      [507, 68, 405, 2],
      [0.5, 1.5, 2.5, 3.5],
    ]);
    expect(notesOf(readText(text([1, 2, 2, 3]), {}, 'data.json'))).toMatch(/repeated.*1 row fewer/);
  });

  it.each([-7000, -3, 0])('reads an index of milliseconds from %i days after 1970 began', (first) => {
    const index = range(first, first + 6).map((day) => day * 86_400_000);
    expect([...read({ columns: ['x'], index, data: X.map((x) => [x]) }).timeline.times!]).toEqual(index);
  });

  const levels = days.flatMap((day) => [
    [day, 'A'],
    [day, 'B, Inc'],
  ]);
  const values = range(12).map((row) => (row * row) % 7);
  it.each(
    Object.entries({
      default: {
        x: keyed(
          values,
          levels.map(([day, name]) => `(Timestamp('${day} 00:00:00'), '${name}')`),
        ),
      },
      split: {
        columns: ['x'],
        index: levels.map(([day, name]) => [Date.parse(day), name]),
        data: values.map((x) => [x]),
      },
    }),
  )("reads a MultiIndex in pandas' %s orient", (_, document) =>
    expect(read(document).timeline).toMatchObject({
      groupNames: ['A', 'B, Inc'],
      step: { amount: 1, unit: 'day' },
    }),
  );

  it('takes the outer level of a MultiIndex of whole numbers for the series', () => {
    const x = Object.fromEntries(
      range(90).map((k) => [`(${1 + Math.floor(k / 30)}, ${k % 30})`, Math.sin(k)]),
    );
    expect(read({ x }).timeline.groupNames).toEqual(['1', '2', '3']);
  });

  it('prefers dated readings to the list of sites that holds them', () => {
    const sites = range(8).map((site) => ({ name: `site ${site}`, latitude: 40 + site, readings: records }));
    expect(columnOf(read({ sites }), 'x')).toEqual(X);
  });

  it('stops making columns when every line has a new key, and says so', () => {
    const table = readText(
      range(3000)
        .map((i) => `{"x": ${i % 7}, "k${i}": 1}\n`)
        .join(''),
      {},
      'log.jsonl',
    );
    expect([table.rows, table.columns.length]).toEqual([3000, 500]);
    expect(notesOf(table)).toMatch(/left out in 2,501 records/);
  });

  it('is not held up by a long run of blanks', () =>
    expect(readText(`{"x": [1, 2, 4]${' '.repeat(300_000)}}`, {}, 'data.json').rows).toBe(3));

  it('streams a long array to the same values', () => {
    const long = range(150_000).map((i) => ({ note: 'a, "b" ]', x: (i * i) % 1009 }));
    expect(columnOf(read(long), 'x')).toEqual(long.map(({ x }) => x));
  });

  it.each([
    ['{"name": "app"}', /not tabular/],
    ['[\n1,\n2 3]', /line 3/],
    ['[1, 2', /cut off/],
    ['['.repeat(101), /limit is 100/],
  ])('refuses %s', (text, message) => expect(() => readText(text, {}, 'data.json')).toThrow(message));
});

it('prefers dated rows to a somewhat longer list of metadata', () => {
  const tags = range(50).map((id) => ({ id, name: `tag ${id}` }));
  const values = range(40).map((t) => [1.6e9 + 15 * t, String(t % 7)]);
  expect(read({ tags, result: [{ values }] }).rows).toBe(40);
});
