import fc from 'fast-check';
import { expect, it } from 'vitest';
import { inspect } from '../../../server/analysis/inspect/analysis';
import { readTable } from '../../../server/table/read';
import { textSource } from '../../../server/table/source';
import type { ReadingOptions } from '../../../server/contract/options/reading';
import { UserError } from '../../../server/contract/user-error';
import { columnOf } from '../../tables';
import { parseNumber } from '../../../server/table/cells/numbers';

const value = fc.integer({ min: -9000, max: 9000 }).map((whole) => whole + 0.25);
const cell = fc.oneof({ weight: 12, arbitrary: value }, { weight: 1, arbitrary: fc.constant(NaN) });
const rowsOf = (width: number, of = cell, minLength = 8) =>
  fc.array(fc.array(of, { minLength: width, maxLength: width }), { minLength, maxLength: 40 });
// A row with no value at all means something only between rows that have one.
const tables = fc
  .integer({ min: 1, max: 5 })
  .chain((width) => fc.tuple(rowsOf(width, value, 1), rowsOf(width), rowsOf(width, value, 1)))
  .map((parts) => parts.flat());
const nameOf = (column: number) => `v${'abcde'[column]}`;

function expectSame(name: string, text: string, chunk: number, rows: number[][]) {
  const table = readTable([textSource(name, text, chunk)], {});
  rows[0].forEach((_, column) =>
    expect(columnOf(table, nameOf(column))).toEqual(rows.map((row) => row[column])),
  );
}

it('a table in any dialect, cut into any chunks, reads back the same', () => {
  const dialects = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|', '   '),
    decimal: fc.constantFrom('.', ','),
    ending: fc.constantFrom('\n', '\r\n', '\r'),
    missing: fc.constantFrom('NA', 'null', '#N/A', '.', ''),
    above: fc.constantFrom([], ['# made by a logger'], ['Monthly report', '']),
    start: fc.constantFrom('', '\ufeff'),
    quoted: fc.boolean(),
    closed: fc.boolean(),
  });
  fc.assert(
    fc.property(
      tables,
      dialects,
      fc.integer({ min: 1, max: 300 }),
      (rows, { delimiter, decimal, ending, missing, above, start, quoted, closed }, chunk) => {
        const wrap = (text: string) =>
          quoted || text.includes(delimiter) || (text === '' && delimiter === '   ') ? `"${text}"` : text;
        const written = (number: number) =>
          Number.isNaN(number) ? missing : String(number).replace('.', decimal);
        const lines = [
          rows[0].map((_, column) => nameOf(column)),
          ...rows.map((row) => row.map(written)),
        ].map((cells) => cells.map(wrap).join(delimiter));
        expectSame(
          'data.txt',
          start + [...above, ...lines].join(ending) + (closed ? ending : ''),
          chunk,
          rows,
        );
      },
    ),
    { numRuns: 300 },
  );
});

it('a table in any JSON shape reads back the same', () => {
  fc.assert(
    fc.property(tables, fc.nat(3), fc.integer({ min: 1, max: 300 }), (rows, shape, chunk) => {
      const names = rows[0].map((_, column) => nameOf(column));
      const records = rows.map((row) => Object.fromEntries(row.map((each, column) => [names[column], each])));
      const documents = [
        records,
        { reply: Object.fromEntries(names.map((name, column) => [name, rows.map((row) => row[column])])) },
        { columns: names, data: rows },
      ];
      expectSame(
        'data.json',
        shape < 3
          ? JSON.stringify(documents[shape], null, shape)
          : records.map((record) => JSON.stringify(record)).join('\n'),
        chunk,
        rows,
      );
    }),
  );
});

it('any text gives a table or a clear error', () => {
  const tokens = fc.constantFrom(
    ...'" , ; | # [ ] { } : - . 1 25 3.5 1e999 NA null a time date 2020-01-05 12:30 1/2/03 20200101 sep= \\ \0 é'.split(
      ' ',
    ),
    ' ',
    '\t',
    '\n',
    '\n',
    '\r',
  );
  const bytes = fc.uint8Array({ size: 'large' }).map((data) => new TextDecoder().decode(data));
  const texts = fc.oneof(
    bytes,
    fc.array(tokens, { size: 'large', maxLength: 150 }).map((parts) => parts.join('')),
    fc.json(),
  );
  fc.assert(
    fc.property(texts, fc.constantFrom('a.csv', 'a.json', 'a.jsonl'), (text, name) => {
      try {
        expect(inspect(readTable([textSource(name, text)], {})).rows).toBeGreaterThan(0);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    }),
    { numRuns: 2000 },
  );
});

it('a sound file, cut and spliced at random, gives a table or a clear error under any option', () => {
  const rows = (line: (t: number) => string) => Array.from({ length: 14 }, (_, t) => line(t + 10)).join('\n');
  const sound = fc.constantFrom(
    `Report\n\nday,site,x\n(d),,(m)\n${rows((t) => `2020-01-${t},"s ${t % 2}",${t}.5`)}\n\nYearly\nday,x\n${rows((t) => `19${t},1`)}`,
    `# stan_version_major = 2\n# save_warmup = 1\n# num_warmup = 4\nlp__;x\n${rows((t) => `-${t},5;${t % 3}`)}\n`,
    `#! FIELDS year doy hour x\n@ s0 legend "x"\n${rows((t) => ` 2020 ${t >> 1} ${1200 * (t % 2)} 1e-${t % 4}`)}\nDone in 3 s`,
    `{"a": {${rows((t) => `"(${t}, 'A')": ${t},`)} "7": null}, "b": [[1, 2], [3, NaN]]}`,
    `{"columns": ["x"], "index": [${rows((t) => `[${t}, "A"],`)} 1], "data": [${rows((t) => `[${t}],`)} []]}`,
    rows((t) => `{"time": ${1.6e9 + t * t}, "eval": {"loss": [${t}]}}`),
  );
  const edits = fc.array(fc.tuple(fc.nat(600), fc.nat(40), fc.nat(600), fc.nat(30)), { maxLength: 4 });
  const options = fc.constantFrom<ReadingOptions[]>(
    {},
    {},
    { headerLine: 0 },
    { headerLine: 3 },
    { table: '2' },
    { delimiter: 'spaces' },
    { resample: 'sum' },
    { timeFormat: '%Y-%m-%d' },
    { walkers: 3, fromLine: 5 },
  );
  const property = fc.property(sound, edits, options, (text, splices, chosen) => {
    const edited = splices.reduce(
      (now, [at, cut, from, length]) =>
        now.slice(0, at) + text.slice(from, from + length) + now.slice(at + cut),
      text,
    );
    try {
      expect(inspect(readTable([textSource('a.txt', edited)], chosen)).rows).toBeGreaterThan(0);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  });
  fc.assert(property, { numRuns: 400 });
});

it('a decimal is read exactly as JavaScript reads it', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^-?\d{1,9}(\.\d{0,12})?$/), (text) =>
      Object.is(parseNumber(text, 'point'), Number(text)),
    ),
    { numRuns: 5000 },
  );
});
