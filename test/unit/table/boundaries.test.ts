import { range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inspect } from '../../../server/analysis/inspect/analysis';
import { fileLine } from '../../../server/contract/reports/inspect-tables';
import { readTable } from '../../../server/table/read';
import { seriesOf } from '../../../server/table/series-of';
import { textSource } from '../../../server/table/source';
import type { Table } from '../../../server/table/table';
import { columnOf, notesOf, readText } from '../../tables';

const N = 80;
const x = range(N).map((t) => 10.25 + ((t * t) % 37) / 2);
const lines = (line: (t: number, value: number) => string, count = N) =>
  range(count)
    .map((t) => `${line(t, x[t % N])}\n`)
    .join('');
const day = (t: number) => new Date(Date.UTC(2020, 0, 1 + t)).toISOString().slice(0, 10);
const dated = lines((t, value) => `${day(t)},${value}`);
const spaced = lines((t, value) => `  ${10 * t}  ${value}  ${-value}`);
const namesOf = ({ columns }: Table) => columns.map(({ name }) => name);

describe('where a table starts and ends', () => {
  it.each(
    Object.entries({
      'metadata as names over values': `Site,Latitude,Longitude,Zone\nDemo,41.2,-101.5,-7\nday,x\n${dated}`,
      'metadata as wide as the table': `lat,lon\n41.2,-101.5\nday,x\n${dated}`,
      'metadata as pairs': `Station,Demo\nElevation,900\nLatitude,41.2\n\nday,x\n${dated}`,
      'pairs right above the names': `Station,Demo\nSerial,12345\nInterval,60\nday,x\n${dated}`,
      'pairs of words right above the names': `Station,Demo\nOperator,Demo Ltd\ndate,x\n${dated}`,
      'digits in the names of settings': `CH1 scale,0.5\nCH2 scale,2\nProbe10x,1\nn,x\n${lines((t, value) => `${t},${value}`)}`,
      'settings with units': `Logger,Demo,v2\nSerial,12345,A\nInterval,60,s\nn,x,y\n${lines((t, value) => `${t},${value},${-value}`)}`,
      'a date among the pairs': `Rate,100\nStart,2020-01-01\nt,x\n${lines((t, value) => `${t},${value}`)}`,
      'date parts before decimal commas': `Jahr;Monat;Tag;x\n${lines((t, value) => `${day(t).replaceAll('-', ';')};${String(value).replace('.', ',')}`)}`,
      'a marked block of metadata': `-BEGIN HEADER-\nDates: 01/01/2020 through 03/20/2020\nMissing: -999\n-END HEADER-\nday,x\n${dated}`,
      'a row of column types': `# survey\nday\tx\n20d\t14n\n${dated.replaceAll(',', '\t')}`,
      "PLUMED's fields": `#! FIELDS time x y\n#! SET min_x -pi\n#! SET max_x pi\n#! SET a 1\n#! SET b 2\n${spaced}`,
      'names with commas above spaces': `% Made-up anomalies\n%\n% Step, x, y\n\n${spaced}`,
      'one name a comment': `# Column 1: step\n# Column 2: x\n# Column 3: y\n${spaced}`,
      "Grace's legends": `# gmx\n@ title "E"\n@ xaxis label "Time (ps)"\n@TYPE xy\n@ s0 legend "x"\n@ s1 legend "y"\n${spaced}&\n`,
      "MrBayes' id": `[ID: 9409050143]\nGen\tx\tLnL\n${lines((t, value) => `${100 * t}\t${value}\t${-value}`)}`,
      'prose with numbers below': `Step x y\n${spaced}Loop time of 0.4 on 1 procs\n\nStats:\n Energy initial, final =\n 15.5 -6.3 -6.4\n108 atoms sorted\nDone\n`,
      'a short table amid long prose': `${lines((t) => `reading part ${t} of the input ${'deck '.repeat(t % 5)}`, 150)}Step x y\n${spaced}${lines((t) => `timer ${'and '.repeat(t % 4)}${t} | done`, 200)}`,
      'a small table below': `day,x\n${dated}\nSummary\nlow,high\n10.25,28\n`,
      'a second run under the same names': `run 400\nStep x y\n${spaced.replace('  400 ', 'Loop time of 0.4 on 1 procs\n\nunfix the thermostat\nStep x y\n  400 ')}`,
      'titles on each page': `Report page 1\nday,x\n${dated.replace(day(30), `Report page 2\nday,x\n${day(30)}`)}`,
      'a word after the last cell': `day x\n${lines((t, value) => `${day(t)} ${value}${t > 75 ? ' Provisional' : ''}`)}`,
      'a code for missing above the closing prose': `n x y\n${spaced} -99.99\nMade-up index, in degrees\n`,
      'spaces within an unknown time': `when,x\n${lines((t, value) => `${t} 7 2020 @ 1 2,${value}`)}`,
      'a message after every row': `n,x\n${lines((t, value) => `${t},${value}\nsaved a checkpoint`)}`,
      'a NUL in a cell': `note,x\n${lines((t, value) => `${t === 5 ? 'a\0b' : 'ok'},${value}`)}`,
      'two stray quotes': `x,note\n${lines((t, value) => `${value},${t === 9 ? '"check' : t === 50 ? 'pipe 12"' : 'ok'}`)}`,
      'words of three letters': `state,x\n${lines((t, value) => `${t % 3 ? 'off' : 'run'},${value}`)}`,
    }),
  )('is found with %s', (_, text) => expect(columnOf(readText(text, {}, 'data.txt'), 'x')).toEqual(x));

  it.each([
    [['PAR1', 'PAR2'], (value: number) => `1,${value}`],
    [['id', 'kind', '1', '2', '3'], (value: number) => `r${value},k,${value},${value},${value}`],
    [['400', '402', '404'], (value: number) => `${value},${value},${value}`],
    [['place', '1/22/20', '1/23/20'], (value: number) => `p${value},${value},7`],
  ])('takes %j for names', (names, row) =>
    expect(namesOf(readText(`${names}\n${lines((_, value) => row(value))}`))).toEqual(names),
  );

  it('skips a line of codes, with a note, and reads it if told to', () => {
    const text = `94000\t2018\t1000\t0\n${lines((t, value) => `1\t${t + 1}\t${value}\t12`)}`;
    expect([readText(text).rows, notesOf(readText(text))]).toEqual([N, expect.stringMatching(/line 1\)/)]);
    expect(readText(text, { headerLine: 0 }).rows).toBe(N + 1);
  });

  it.each([
    ['0,OFF,OFF\n1,OFF,OFF\n', 2],
    ['0,OFF,OFF\n', 1],
  ])('keeps the leading rows %j', (leading, count) =>
    expect(readText(`n,x,y\n${leading}${lines((t, value) => `${t + count},${value},1`)}`).rows).toBe(
      N + count,
    ),
  );

  const monthly = lines((t, value) => `${195001 + 100 * Math.floor(t / 12) + (t % 12)},${value}`);
  it.each(
    Object.entries({
      'the same names under a new title': [
        `,x\n${monthly}\n Annual\n,x\n`,
        (t: number) => `${1950 + t},${t}.5`,
      ],
      'other names': [`day,x\n${dated}\nsite,depth,flow\n`, (t: number) => `${t * t},3,${t}.5`],
      'one more column': [`day,x\n${dated}day,x,flow\n`, (t: number) => `${day(N + t)},3,${t}.5`],
      'no names': [`day,x\n${dated}\nCalibration follows\n`, (t: number) => `${t * t},3,${t}.5`],
    } as const),
  )('offers a second table with %s', (_, [start, row]) => {
    const text = start + lines(row, 8);
    const first = readText(text);
    const second = readText(text, first.notes.find(({ choices }) => choices)!.choices![0].options);
    expect(columnOf(first, 'x')).toEqual(x);
    expect([...second.columns.at(-1)!.values]).toEqual(range(8).map((t) => t + 0.5));
    expect(notesOf(second)).toMatch(/holds 2 tables/);
  });

  it('offers a short table above the long one', () => {
    const text = `Step energy\n${lines((t) => `${t} -${t}.5`, 5)}Minimised in 4 steps at last\n\nStep x y\n${spaced}`;
    expect(columnOf(readText(text), 'x')).toEqual(x);
    expect(columnOf(readText(text, { table: '1' }), 'energy')).toEqual([-0.5, -1.5, -2.5, -3.5, -4.5]);
    expect(() => readText(text, { table: '3' })).toThrow(/no table "3"/);
  });

  it.each([
    ['17.2', (value: number) => value.toFixed(3), NaN],
    ['17.250', (value: number) => value.toFixed(3), 17.25],
    ['1.725', (value: number) => value.toExponential(), NaN],
    ['12', (value: number) => String(100 * value), NaN],
    ['7', (value: number) => String(value - 0.25), 7],
    ['0.4', (value: number) => String(Math.sin(value)), NaN],
  ])('judges a last cell "%s" without a line break', (last, written, value) =>
    expect(
      columnOf(readText(`n,x\n${lines((t, each) => `${t},${written(each)}`)}${N},${last}`), 'x').at(-1),
    ).toBe(value),
  );

  it('takes no setting for a row of a table without names', () =>
    expect(columnOf(readText(`Serial,12345\nInterval,60\n${dated}`), 'column 2')).toEqual(x));

  it('refuses short lines whose numbers touch', () =>
    expect(() => readText(lines((t, value) => `${1900 + t}${-value}${-value}`))).toThrow(/fixed-width/));

  it('refuses fixed-width text, and a log of messages', () => {
    const cell = (t: number, k: number) =>
      (t * k) % 7 ? `${String(100 + t + k).padStart(5)}  6` : '-9999   ';
    const fixed = lines(
      (t) =>
        `XXC00001${1990 + t}TMAX${range(1, 20)
          .map((k) => cell(t + k, k + (t % 3)))
          .join('')}`,
    );
    expect(() => readText(fixed, {}, 'a.dly')).toThrow(/fixed-width/);
    for (const message of [',123 - INFO - started', ' INFO request took 12 ms', ' | WARN | slow'])
      expect(() =>
        readText(
          lines((t) => `${day(t)} 10:00:00${message}`),
          {},
          'app.log',
        ),
      ).toThrow(/not tabular/);
  });
});

describe("Stan's header", () => {
  const stan = (settings: string, rows: number) =>
    `# stan_version_major = 2\n${settings.replace(/(.+?)(?:; |$)/g, '#   $1\n')}lp__,x\n${lines((_, value) => `${-value},${value}`, rows)}`;
  const draws = (...texts: string[]) =>
    seriesOf(
      readTable(
        texts.map((text, i) => textSource(`${i}.csv`, text)),
        {},
      ),
      'x',
    ).values.length;
  const saved = 'method = sample; num_warmup = 60; save_warmup = true; thin = 2';

  it('counts the warm-up where no comment ends it', () => {
    expect(draws(stan(saved, 50))).toBe(20);
    expect(draws(stan(saved, 50), stan(saved, 25))).toBe(20);
    expect(draws(stan('warmup=30; save_warmup=1; thin=1', 50))).toBe(20);
    expect(draws(stan('method = sample; num_warmup = 60; save_warmup = 0', 50))).toBe(50);
    expect(draws(stan('method = variational', 50))).toBe(49);
  });

  it.each([
    [saved, /no draws yet/],
    ['method = optimize', /optimiser/],
  ])('lets %s be shown but not analysed, unless that is asked for', (settings, message) => {
    expect(inspect(readText(stan(settings, 25))).rows).toBe(25);
    expect(() => draws(stan(settings, 25))).toThrow(message);
    expect(seriesOf(readText(stan(settings, 25), { warmUp: 'keep' }), 'x').values).toHaveLength(25);
  });
});

it('describes the selected rows', () => {
  const report = inspect(readText(`day,x\n${dated}`, { fromLine: 12, toLine: 14 }));
  expect([report.rows, report.columns[1].mean, report.preview[0].line]).toEqual([
    3,
    (x[10] + x[11] + x[12]) / 3,
    12,
  ]);
  expect(fileLine(report)).toMatch(/^3 rows, 1 day apart · lines 12 to 14/);
});

it('every row is analysed in its place, or a note names its line', () => {
  const intruders = [
    'Total,512.5,1',
    'paused for lunch',
    'n,x,y',
    '# 7,1.5,2',
    '7,OFF,OFF',
    'OFF,OFF,OFF',
    '7',
    '7,1.5,2,9,9',
    '7,"open,2',
    '7,1.5,2"',
    '---,---,---',
    'lat,lon',
    '',
    ',,',
  ];
  const files = fc.record({
    rows: fc.integer({ min: 30, max: 60 }),
    inserted: fc.array(fc.tuple(fc.nat(60), fc.constantFrom(...intruders)), { maxLength: 5 }),
    delimiter: fc.constantFrom(',', ';', '\t'),
    counted: fc.boolean(),
  });
  const property = fc.property(files, ({ rows, inserted, delimiter, counted }) => {
    const body = range(rows).map((t) => `${counted ? 100 + t : x[t] + 3},${x[t]},${t % 4}`);
    const all = ['n,x,y', ...inserted.reduce((text, [at, line]) => text.toSpliced(at, 0, line), body)];
    const table = readText(`${all.join('\n').replaceAll(',', delimiter)}\n`);
    const { rowAt } = table.timeline;
    const analysed = new Set(rowAt ? [...rowAt].map((row) => table.lines[row]) : table.lines);
    const notes = notesOf(table);
    const named = new Set(notes.match(/lines? [\d, ]+/g)?.flatMap((list) => list.match(/\d+/g)!.map(Number)));
    const otherTable = Number(/Left out: .*? from line (\d+)/.exec(notes)?.[1] ?? Infinity);
    const elsewhere = (line: number) =>
      line >= otherTable && (otherTable < table.lines[0] ? line < table.lines[0] : true);
    const lost = all.filter(
      (text, i) => /\d/.test(text) && !analysed.has(i + 1) && !named.has(i + 1) && !elsewhere(i + 1),
    );
    expect(lost).toEqual([]);
    if (rowAt?.some((row, at) => row >= 0 && rowAt.subarray(0, at).some((earlier) => earlier > row)))
      expect(notes).toMatch(/time order/);
    if (!inserted.some(([, line]) => line === 'lat,lon'))
      expect(body.filter((text) => !analysed.has(all.indexOf(text) + 1))).toEqual([]);
  });
  fc.assert(property, { numRuns: 200, seed: 1 });
});

it('a last row that stands apart gets a note, unless it carries the time on', () => {
  const rows = (first: (t: number) => number) =>
    Array.from({ length: 30 }, (_, t) => `${first(t)},${(t * 7) % 11}.5`).join('\n');
  expect(notesOf(readText(`a,b\n${rows((t) => ((t * 5) % 13) + 0.25)}\n\n187.5,163\n`))).toMatch(
    /line 33.*stands apart/,
  );
  expect(notesOf(readText(`step,b\n${rows((t) => t)}\n\n30,4.5\n`))).not.toMatch(/stands apart/);
});
