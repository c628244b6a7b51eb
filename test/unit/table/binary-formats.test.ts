import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import type { ReadingOptions } from '../../../server/contract/options/reading';
import { UserError } from '../../../server/contract/user-error';
import { openSources } from '../../../server/files/open-sources';
import { bytesInMemory } from '../../../server/table/formats/binary/bytes';
import { readTable } from '../../../server/table/read';
import { seriesOf } from '../../../server/table/series-of';
import type { Table } from '../../../server/table/table';
import { columnOf, notesOf } from '../../tables';

// test/formats/write_files.py wrote these files.
const FOLDER = join('test', 'formats', 'files');
const contentOf = (name: string) => readFileSync(join(FOLDER, name));
const read = async (name: string, options: ReadingOptions = {}, content: Uint8Array = contentOf(name)) =>
  readTable(await openSources([bytesInMemory(name, content)], options, () => {}), options);
const latin1 = (text: string) => Buffer.from(text, 'latin1');

/** All that an analysis sees. */
const analysed = (table: Table) => ({
  times: [...table.timeline.times!],
  step: table.timeline.step,
  groups: table.timeline.groupNames,
  series: ['load', 'calls', 'open'].map((name) => {
    const { values, runs, levels } = seriesOf(table, name);
    return { values: [...values], runs, levels: levels?.map((level) => level.toLowerCase()) };
  }),
});

describe('the same table in every format', () => {
  const files = readdirSync(FOLDER).filter((name) => /^(?:zoned|naive)(?!\.csv$)/.test(name));
  it.each(files)('%s', async (name) => {
    const text = await read(`${name.slice(0, 5)}.csv`);
    expect(text.timeline).toMatchObject({
      step: { amount: 1, unit: 'hour' },
      groupNames: ['north', 'south'],
    });
    expect(analysed(await read(name))).toEqual(analysed(text));
  });

  it.each(['kinds.parquet', 'kinds.arrow'])('dates, decimals, durations and lists in %s', async (name) => {
    const table = await read(name);
    expect(['day', 'price', 'single', 'wait'].map((column) => columnOf(table, column))).toEqual([
      [8, 9, 10].map((day) => Date.UTC(2022, 0, day)),
      [1.25, NaN, -3.5],
      [0.1, 0.2, 0.3].map(Math.fround),
      [1500, 2500, NaN],
    ]);
    expect(notesOf(table)).toMatch(/Left out.*"tags"/);
  });

  it("puts pandas' index first", async () => {
    expect((await read('zoned-index-gzip.parquet')).columns[0].name).toBe('time');
  });

  it('offers the other sheets, and reads the one chosen', async () => {
    expect(notesOf(await read('naive.xlsx'))).toMatch(/"Loads".*"Read me" and "Other"/);
    expect(columnOf(await read('naive.xlsx', { table: 'Other' }), 'x')).toEqual([1.5, 2.5, 4]);
  });
});

describe('NumPy arrays', () => {
  const columns = ({ columns }: Table) => columns.map(({ values }) => [...values]);
  const rows = (offset: number) => [0, 10, 20, 30].map((value) => value + offset);

  it('a vector is a column', async () => expect(columns(await read('vector.npy'))).toEqual([rows(0)]));

  it.each(['matrix.npy', 'matrix-fortran.npy'])('%s is columns', async (name) =>
    expect(columns(await read(name))).toEqual([0, 1, 2].map(rows)),
  );

  it.each(['cube.npy', 'cube-fortran.npy'])('%s is chains', async (name) => {
    const table = await read(name);
    expect(columns(table).slice(1)).toEqual(
      [0, 1, 2].map((column) => [...rows(column), ...rows(100 + column)]),
    );
    expect(table.timeline).toMatchObject({ chains: true, groupNames: ['1', '2'] });
  });

  it('arrays of another length are another table', async () => {
    expect((await read('two-lengths.npz')).columns.map(({ name }) => name)).toEqual([
      'long[0]',
      'long[1]',
      'long[2]',
    ]);
    expect(columns(await read('two-lengths.npz', { table: 'short' }))).toEqual([[0, 10]]);
  });
});

describe('what cannot be read is named', () => {
  it.each<[string, Uint8Array | undefined, RegExp]>([
    ['list.pkl', undefined, /pickle, which is never read/],
    ['objects.npy', undefined, /Python objects/],
    ['complex.npy', undefined, /complex numbers/],
    ['old.xls', latin1('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'), /old Excel workbook.*encrypted/],
    ['draws.nc', latin1('\x89HDF\r\n\x1a\n'), /HDF5/],
    ['secret.parquet', latin1('PARE\x1c\0\0\0PARE'), /encrypted Parquet/],
    ['fit.rds', gzipSync(latin1('X\n\0\0\0\x03')), /R data file/],
    ['papers.zip', zipSync({ 'a.txt': latin1('1') }), /ZIP archive/],
  ])('%s', (name, content, message) => expect(read(name, {}, content)).rejects.toThrow(message));

  it.each([
    'zoned-snappy.parquet',
    'zoned-lz4.feather',
    'naive-stream.arrows',
    'naive.xlsx',
    'naive.npz',
    'zoned.csv.gz',
    'cube.npy',
  ])('%s cut short', (name) =>
    expect(read(name, {}, contentOf(name).subarray(0, 240))).rejects.toThrow(/damaged or unfinished/),
  );

  it('a column name is no signature', async () => {
    expect((await read('light.csv', {}, latin1('PAR1,light\n1,2\n3,5\n'))).rows).toBe(2);
  });

  it('an archive that would unpack past the limit is refused by its directory', async () => {
    const archive = Buffer.from(zipSync({ 'a.npy': randomBytes(2 ** 21) }));
    const unpackedSize = archive.lastIndexOf('PK\x01\x02') + 24;
    archive.writeUInt32LE(2 ** 30 + 1, unpackedSize);
    await expect(read('bomb.npz', {}, archive)).rejects.toThrow(/limit is 1 GB, unpacked/);
  });

  it('a changed byte gives a table or a message, never a crash', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom('zoned-snappy.parquet', 'zoned-lz4.feather', 'naive.npz', 'cube.npy', 'zoned.csv.gz'),
        fc.nat(),
        fc.nat(255),
        async (name, place, byte) => {
          const content = contentOf(name);
          content[place % content.length] = byte;
          await read(name, {}, content).catch((error) => expect(error).toBeInstanceOf(UserError));
        },
      ),
      { numRuns: 60 },
    ));
});
