import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import * as plainLines from '../../../server/table/formats/delimited/plain-lines';
import { readTable } from '../../../server/table/read';
import { textSource } from '../../../server/table/source';

vi.mock('../../../server/table/formats/delimited/plain-lines', { spy: true });
const scan = vi.mocked(plainLines.scanPlainLines);

const pad = (min: number, max: number) => fc.integer({ min, max }).map((n) => String(n).padStart(2, '0'));
const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((texts) => texts.join(''));
const either = (...texts: string[]) => fc.constantFrom(...texts);
const numbers = fc.oneof(
  { weight: 8, arbitrary: fc.stringMatching(/^-?\d{1,10}(\.\d{1,10})?$/) },
  { weight: 1, arbitrary: fc.double({ noNaN: true }).map(String) },
  {
    weight: 1,
    arbitrary: either('', 'NA', '-', '-0', '5.', '.5', '1.2.3', ' 7', '9007199254740993', 'ERR', '−4'),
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

it('lines that are parsed in bulk give the table that the tokeniser gives', () => {
  const files = fc.record({
    rows: fc.array(fc.tuple(times, numbers, either('a', 'b', 'Total', 'site', '"q"', 'é')), {
      minLength: 20,
      maxLength: 40,
    }),
    comma: fc.boolean(),
    labelFirst: fc.boolean(),
    faults: fc.array(fc.tuple(fc.nat(40), either('', '1', 'done', '# note', '1|2|3|4')), { maxLength: 2 }),
    chunk: fc.integer({ min: 30, max: 200 }),
  });
  let bulkRows = 0;
  const property = fc.property(files, ({ rows, comma, labelFirst, faults, chunk }) => {
    // The first rows settle the formats, after which no cell is wanted as an example.
    const settling = range(comma ? 320 : 70).map((t) => [new Date(1e12 + 864e5 * t).toJSON(), `${t}.5`, 'a']);
    const lines = [['time', 'x', 'site'], ...settling, ...rows].map(([time, x, site]) => {
      const cells = [time, comma ? x.replace('.', ',') : x];
      return (labelFirst ? [site, ...cells] : [...cells, site]).join('|');
    });
    const text = `${faults.reduce((all, [at, line]) => all.toSpliced(settling.length + at, 0, line), lines).join('\n')}\n`;
    const read = () => {
      const table = readTable([textSource('a.csv', text, chunk)], { time: 'none', group: 'none' });
      return [
        table.columns.map((column) => ({ ...column, values: [...column.values] })),
        [...table.lines],
        table.notes,
      ];
    };
    scan.mockReset();
    const quick = read();
    for (const [k, [, , targets]] of scan.mock.calls.entries())
      if (targets.filter(({ spelling }) => spelling !== 'other').length === 2)
        bulkRows += scan.mock.results[k].value?.rows ?? 0;
    scan.mockImplementation(() => null);
    expect(quick).toEqual(read());
  });
  fc.assert(property, { numRuns: 50, seed: 1 });
  expect(bulkRows).toBeGreaterThan(500);
});
