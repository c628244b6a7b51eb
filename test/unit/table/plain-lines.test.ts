import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import * as scanner from '../../../server/table/formats/scanner';
import { readTable } from '../../../server/table/read';
import { textSource } from '../../../server/table/source';
import { columnOf, readText } from '../../tables';

vi.mock('../../../server/table/formats/scanner', { spy: true });
const scan = vi.mocked(scanner.scanLines);

const pad = (min: number, max: number) => fc.integer({ min, max }).map((n) => String(n).padStart(2, '0'));
const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((texts) => texts.join(''));
const either = (...texts: string[]) => fc.constantFrom(...texts);
const numbers = fc.oneof(
  { weight: 8, arbitrary: fc.stringMatching(/^-?\d{1,10}(\.\d{1,10})?$/) },
  { weight: 1, arbitrary: fc.double({ noNaN: true }).map(String) },
  {
    weight: 1,
    arbitrary: either(
      '',
      'NA',
      '-',
      '-0',
      '5.',
      '.5',
      '1.2.3',
      ' 7',
      '9007199254740993',
      'ERR',
      '−4',
      'nan',
      '1e',
      '1E+3',
      '-.',
      '007',
    ),
  },
);
const times = joined(
  either('2020-', '1900-', '2000-', '0999-', '2023/'),
  pad(0, 13),
  either('-'),
  fc.oneof(pad(0, 32), pad(28, 31)),
  fc.oneof(
    either(''),
    joined(
      either('T', ' '),
      pad(0, 24),
      either(':'),
      pad(0, 60),
      fc.oneof(either(''), joined(either(':'), pad(0, 60), either('', '', '.5', '.123', '.123456789', '.'))),
      either('', '', 'Z', '+02:00', '-09:30', '+0200', ' UTC'),
    ),
  ),
);

const labels = either(
  'a',
  'b',
  'Total',
  ' sum',
  'site',
  '# c1',
  'é',
  'q"q',
  'x|y',
  'none',
  'NA',
  '',
  'two\nlines',
);
const rows = fc.array(fc.tuple(times, numbers, labels, numbers), { minLength: 20, maxLength: 40 });
/** These settle the formats, after which no cell is wanted as an example. */
const settling = (count: number) =>
  range(count).map((t) => [new Date(1e12 + 864e5 * t).toJSON(), `${t}.5`, 'a', `${t}.25`]);

/** Reads the text with and without the scanner, and returns the rows that it parsed all numbers and times of. */
function expectSameInBulk(name: string, text: string, block: number) {
  const read = () => {
    const table = readTable([textSource(name, text, block)], { time: 'none', group: 'none' });
    return [
      table.columns.map((column) => ({ ...column, values: [...column.values] })),
      [...table.lines],
      table.notes,
    ];
  };
  scan.mockReset();
  const quick = read();
  const bulkRows = sum(scan.mock.calls, ([, { fields }], k) =>
    fields.some(({ spelling }) => spelling === 'other') ? 0 : scan.mock.results[k].value?.rows,
  );
  scan.mockImplementation(() => null);
  expect(quick).toEqual(read());
  scan.mockReset();
  return bulkRows;
}

it('delimited lines that are parsed in bulk give the table that the tokeniser gives', () => {
  const files = fc.record({
    rows,
    comma: fc.boolean(),
    order: fc.constantFrom([0, 1, 2, 3], [2, 0, 1, 3], [1, 3, 2, 0], [2, 1, 3, 0]),
    delimiter: either('|', '\t', '  '),
    ending: either('\n', '\r\n', '\r'),
    quoted: fc.boolean(),
    faults: fc.array(fc.tuple(fc.nat(40), either('', '1', 'done', '# note', '1|2|3|4|5', '1\0')), {
      maxLength: 2,
    }),
    block: fc.integer({ min: 30, max: 900 }),
  });
  let bulkRows = 0;
  const property = fc.property(files, ({ rows, comma, order, delimiter, ending, quoted, faults, block }) => {
    const first = settling(comma ? 320 : 70);
    const written = (cell: string, place: number) => {
      const text = comma && place % 2 ? cell.replace('.', ',') : cell;
      return quoted || /["|\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    };
    const lines = [['time', 'x', 'site', 'y'], ...first, ...rows].map((cells) =>
      order.map((place) => written(cells[place], place)).join(delimiter),
    );
    const faulty = faults.reduce((all, [at, line]) => all.toSpliced(first.length + at, 0, line), lines);
    bulkRows += expectSameInBulk('a.csv', faulty.join(ending) + ending, block);
  });
  fc.assert(property, { numRuns: 60 });
  expect(bulkRows).toBeGreaterThan(300);
});

it('JSON Lines that are parsed in bulk give the table that JSON.parse gives', () => {
  const others = either(
    'null',
    'true',
    'NaN',
    '-Infinity',
    '"\\u00e9"',
    '"\\x"',
    '[1]',
    '{"z":2}',
    '1,"y":3',
    '"7.5"',
  );
  const files = fc.record({
    rows,
    faults: fc.array(fc.tuple(fc.nat(19), fc.nat(3), others), { maxLength: 6 }),
    ending: either('\n', '\r\n', ' \n'),
    block: fc.integer({ min: 30, max: 900 }),
  });
  let bulkRows = 0;
  const property = fc.property(files, ({ rows, faults, ending, block }) => {
    const values = [...settling(70), ...rows].map((cells) =>
      cells.map((cell, place) => (place % 2 ? cell : JSON.stringify(cell))),
    );
    for (const [row, place, value] of faults) values[70 + row][place] = value;
    const lines = values.map(
      ([time, x, site, y]) => `{"time": ${time}, "in": {"x":${x},"site":[${site}]},"y":${y}}`,
    );
    bulkRows += expectSameInBulk('a.jsonl', lines.join(ending) + ending, block);
  });
  fc.assert(property, { numRuns: 40 });
  expect(bulkRows).toBeGreaterThan(100);
});

it('numbers of up to 19 digits are rounded as JavaScript rounds them', () => {
  const doubles = fc
    .integer({ min: -(2 ** 31), max: 2 ** 31 - 1 })
    .map((n) => Math.sin(n) * 10 ** ((n % 23) / 2));
  const spelled = fc.oneof(
    doubles.map(String),
    fc.tuple(doubles, fc.nat(18)).map(([value, digits]) => value.toExponential(digits)),
    fc.stringMatching(/^-?\d{1,10}\.\d{1,9}$/),
    // Halfway between two doubles.
    fc.bigInt(2n ** 51n, 2n ** 52n).map((n) => `${n}.25`),
    fc.bigInt(2n ** 53n, 2n ** 55n).map(String),
  );
  const cells = [...range(100).map((t) => `${t}.5`), ...fc.sample(spelled, { numRuns: 20_000, seed: 1 })];
  const table = readText(`t,x\n${cells.map((cell, t) => `${t},${cell}\n`).join('')}`);
  expect(columnOf(table, 'x')).toEqual(cells.map(Number));
});

it('free text keeps the place of its missing cells after there are too many texts to tell apart', () => {
  const ids = range(70_000).map((t) => (t % 1000 === 999 ? ['', 'N/A'][(t % 2000) >> 10] : `id-${t}`));
  const table = readText(`x,id\n${ids.map((id, t) => `${t % 7}.5,${id}\n`).join('')}`);
  expect(columnOf(table, 'id').flatMap((code, t) => (Number.isNaN(code) ? t : []))).toEqual(
    range(999, 70_000, 1000),
  );
});
