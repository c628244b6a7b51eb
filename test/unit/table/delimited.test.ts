import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { columnOf, notesOf, readText } from '../../tables';

const A = [1.5, 2.25, -3, 4, 0.5, 7];
const B = [10, 30, 20, 50, 40, 5];
const rows = (join: (a: number, b: number, row: number) => string) =>
  A.map((a, row) => join(a, B[row], row)).join('\n');
const body = rows((a, b) => `${a},${b}`);
const comma = (value: number) => String(value).replace('.', ',');

describe('delimited text', () => {
  it('keeps the rows that fill a last column which starts out empty and has no name', () => {
    const x = range(20_000).map((t) => ((t * t) % 101) / 8);
    const table = readText(x.map((value, t) => `${t},${value},${t < 19_000 ? '' : t / 4}\n`).join(''));
    expect([...table.columns[1].values]).toEqual(x);
    expect(notesOf(table)).toMatch(/^1,000 rows with a value in a last column that starts out empty/);
  });

  it.each(
    Object.entries({
      semicolons: `a;b\n${rows((a, b) => `${comma(a)};${b}`)}`,
      tabs: `a\tb\n${rows((a, b) => `${a}\t${b}`)}\n`,
      pipes: `a|b\n${rows((a, b) => `${a}|${b}`)}\n`,
      'aligned spaces': `     a    b\n${rows((a, b) => `${String(a).padStart(6)}${String(b).padStart(5)}`)}\n`,
      'quoted decimal commas': `"a","b"\n${rows((a, b) => `"${comma(a)}","${b}"`)}\n`,
      'a byte-order mark and CRLF': `\ufeffa,b\n${body}\n`.replaceAll('\n', '\r\n'),
      'bare CR': `a,b\n${body}\n`.replaceAll('\n', '\r'),
      'a sep= line': `sep=;\na;b\n${rows((a, b) => `${a};${b}`)}`,
      'titles above and a source below': `Station report\nExported 2024\n\na,b\n${body}\n\nSource: our logger\n`,
      comments: `# about\na,b\n${body.replace('\n', '\n# pause\n')}\n# end\n`,
      'a commented header': `# a b\n${rows((a, b) => `${a} ${b}`)}`,
      'a unit row': `a,b\n(m),(kg)\n${body}`,
      "a logger's four header lines": `"TOA5","mast","CR1000","123","OS","prog","45","Table"\n"a","b"\n"m","kg"\n"Avg","Smp"\n${body}`,
      'trailing separators': `a,b,\n${rows((a, b) => `${a},${b},`)}\n,,\n,,\n`,
      'a repeated header': `a,b\n${body.replace('\n', '\na,b\n')}`,
      'a repeated header in another order': `a,b\n${rows((a, b, row) => (row < 3 ? `${a},${b}` : `${row === 3 ? 'b,a\n' : ''}${b},${a}`))}`,
      'summary rows': `n,a,b\n${rows((a, b, row) => `${row},${a},${b}`)}\nTotal,12,155\nStd Dev,3,17\nCount,6,6\n`,
      'an unlabelled total': `day,a,b\n${rows((a, b, row) => `2024-01-0${row + 1},${a},${b}`)}\n,12.25,155\n`,
      'dashes for units': `day,a,b\n,-,-\n${rows((a, b, row) => `2024-01-0${row + 1},${a},${b}`)}`,
      'quoted line breaks': `note,a,b\n${rows((a, b, row) => `"line\n${row}, ""x""",${a},${b}`)}`,
      'a stray quote before quoted line breaks': `a,note,b\n${rows((a, b, row) => `${a},${row === 1 ? '"5" pipe' : '"two\nlines"'},${b}`)}`,
      "R's row names": `"a" "b"\n${rows((a, b, row) => `"${row + 1}" ${a} ${b}`)}`,
      'padding after a power cut': `a,b\n${body}\n${'\0'.repeat(500)}`,
      units: `a,b\n${rows((a, b) => `${a} °C,${b} MiB`)}`,
    }),
  )('reads %s', (_, text) => {
    const table = readText(text);
    expect([columnOf(table, 'a'), columnOf(table, 'b')]).toEqual([A, B]);
  });

  it('names columns that have no name, or share one', () => {
    expect(readText(body).columns.map(({ name }) => name)).toEqual(['column 1', 'column 2']);
    expect(
      readText(`,x,x\n${rows((a, b, row) => `${row},${a},${b}`)}`).columns.map(({ name }) => name),
    ).toEqual(['column 1', 'x', 'x (2)']);
  });

  it('keeps bad cells, short rows and empty rows in place, and names their lines', () => {
    const table = readText(`a,b\n${body}\n1,oops\n2\n,\n${body}\n`);
    expect(columnOf(table, 'b')).toEqual([...B, NaN, NaN, NaN, ...B]);
    expect(table.notes.map(({ line }) => line).sort()).toEqual([10, 8, 9]);
  });

  it('does not shift the values of an aligned row that lacks one', () => {
    expect(
      columnOf(readText(`n  a  b\n${rows((a, b, row) => `${row}  ${row === 2 ? ' ' : a}  ${b}`)}\n`), 'a'),
    ).toEqual(A.with(2, NaN));
  });

  it('says when series seem to run along the rows', () => {
    expect(
      notesOf(
        readText(
          range(3)
            .map((row) =>
              range(100)
                .map((k) => (k * row) % 7.5)
                .join(),
            )
            .join('\n'),
        ),
      ),
    ).toMatch(/transpose/);
  });
});

describe('cells', () => {
  const valuesOf = (cells: string[], delimiter = ',') =>
    columnOf(
      readText(
        `id${delimiter}x\n${cells.map((cell, i) => `${i}${delimiter}"${cell.replaceAll('"', '""')}"`).join('\n')}`,
      ),
      'x',
    );

  it.each<[string, number]>([
    ['1,234,567.5', 1234567.5],
    ['1.234,5', 1234.5],
    ['1 234,5', 1234.5],
    ["1'234.5", 1234.5],
    ['$1,200.50', 1200.5],
    ['12,50 €', 12.5],
    ['(392.00)', -392],
    ['$(392.00)', -392],
    ['392.5-', -392.5],
    ['−4.5', -4.5],
    ['-1.5%', -1.5],
    ['2.5K', 2500],
    ['1.25M', 1.25e6],
    ['1.5D+02', 150],
    ["tensor(0.25, device='cuda:0')", 0.25],
    ['np.float64(0.5)', 0.5],
    ['="21.5"', 21.5],
    ['[0.75]', 0.75],
    ['１２.５', 12.5],
  ])('reads %s', (cell, value) => expect(valuesOf([cell, cell, '7'])).toEqual([value, value, 7]));

  it.each(['', 'NA', 'NaN', 'null', '.', '***', '#N/A', '-', '?'])('keeps the place of "%s"', (mark) => {
    expect(valuesOf(['1', mark, '3'])).toEqual([1, NaN, 3]);
  });

  it('takes an accent as part of its letter, however it is encoded', () =>
    expect(valuesOf(['caf\u00e9', 'cafe\u0301', 'caf\u00e9', 'bar', 'bar'])).toEqual([0, 0, 0, 1, 1]));

  it('does not mix units', () =>
    expect(valuesOf(['900 MiB', '950 MiB', '1.2 GiB', '800 MiB'])).toEqual([900, 950, NaN, 800]));

  it('takes 1.064 beside 987 for a thousand, and says that it is ambiguous', () => {
    const text = 'shop;x\na;987\nb;1.064\nc;995\nd;1.120\n';
    expect(columnOf(readText(text), 'x')).toEqual([987, 1064, 995, 1120]);
    expect(notesOf(readText(text))).toMatch(/ambiguous/);
    expect(columnOf(readText(text, { decimal: 'point' }), 'x')).toEqual([987, 1.064, 995, 1.12]);
  });

  const levels = range(200).map((k) => (k * 37) % 90);
  const withCode = (code: number, name = 'x', values = levels) =>
    `${name}\n${values.map((value, k) => (k % 10 === 3 ? code : value)).join('\n')}`;
  const missing = (text: string, options = {}) =>
    [...readText(text, options).columns[0].values].filter(Number.isNaN).length;

  it.each([-99.99, -999, -200, -6999, 9999, -1])(
    'takes %s for missing, says so, and can be told otherwise',
    (code) => {
      const [note] = readText(withCode(code)).notes;
      expect([missing(withCode(code)), note.message]).toEqual([
        20,
        expect.stringContaining(`${code} was read as missing`),
      ]);
      expect(missing(withCode(code), note.choices![0].options)).toBe(0);
    },
  );

  it('keeps −1 among rewards, signs and a few levels, and −200 within the range', () => {
    const texts = [
      withCode(-1, 'reward'),
      withCode(
        -1,
        'x',
        levels.map(() => 1),
      ),
      withCode(
        -1,
        'x',
        levels.map((value) => value % 4),
      ),
      withCode(
        -200,
        'x',
        levels.map((value) => 4 * value - 195),
      ),
    ];
    expect(texts.map((text) => missing(text))).toEqual([0, 0, 0, 0]);
  });
});
