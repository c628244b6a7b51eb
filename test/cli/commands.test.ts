import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { afterAll, describe, expect, it } from 'vitest';
import { CLI, mixlens, reportOf, scratchFolder } from '../command-line';
import { autoregression, simulate } from '../simulate/processes';
import { csvOf } from '../tables';

const folder = scratchFolder('cli');
afterAll(() => rmSync(folder, { recursive: true }));
const path = (name: string) => join(folder, name);
const file = (name: string, content: string | Uint8Array) => (writeFileSync(path(name), content), path(name));
const [x, noise, error] = [0.7, 0, 0].map((rho, seed) => simulate(autoregression(rho), 1500, seed + 1));
const data = file('мои data.csv', csvOf({ x, y: x.map((value, t) => 3 + 2 * value + error[t] / 10), noise }));

/** Under a small heap, so that a refusal cannot have come from trying. */
function expectRefusal(args: string[], message: RegExp) {
  const { status, stdout, stderr } = mixlens(args, { nodeFlags: ['--max-old-space-size=200'] });
  expect({ status, stdout, stderr }).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect(stderr).not.toMatch(/\n +at /);
}

describe('the contract', () => {
  it('inspect', () => {
    expect(
      reportOf('inspect', file('small.csv', 'day,v,w\n2024-01-01,1,a\n2024-01-02,,a\n2024-01-03,4,a\n')),
    ).toMatchObject({
      formatVersion: 1,
      rows: 3,
      notes: [],
      columns: [
        { name: 'day', kind: 'time' },
        { name: 'v', kind: 'number', missing: 1, mean: 2.5 },
        { name: 'w', kind: 'category' },
      ],
    });
  });

  it('mixing', () => {
    const { series } = reportOf(
      'mixing',
      data,
      '--column',
      'x',
      '--column',
      'noise',
      '--max-lag',
      '77',
      '--horizon',
      '3',
    );
    expect(series).toMatchObject([
      { column: 'x', n: 1500, verdict: 'mixing', ess: expect.any(Number) },
      { column: 'noise', verdict: 'independent', blocks: { independent: 1, cvGap: 3, thinning: 1 } },
    ]);
    expect([series[0].beta, series[0].lower, series[0].upper].map(({ length }) => length)).toEqual([
      77, 77, 77,
    ]);
    expect(reportOf('mixing', data, '--column', 'x,noise', '--joint').series).toMatchObject([
      { column: 'x + noise' },
    ]);
  });

  it("fit, with predictions in the order of the other file's rows", () => {
    const other = file('new.csv', 'noise,x\n0,2\n,\n1,-1\n');
    expect(reportOf('fit', data, '--target', 'y', '--inputs', 'x,noise', '--predict', other)).toMatchObject({
      model: 'linear',
      cvRmse: expect.closeTo(0.1, 1),
      intercept: expect.closeTo(3, 1),
      coefficients: [
        { name: 'x', estimate: expect.closeTo(2, 1) },
        { name: 'noise', estimate: expect.closeTo(0, 1) },
      ],
      predictions: [expect.closeTo(7, 1), null, expect.closeTo(1, 1)],
    });
  });

  it('prints a readable summary, and a verdict is no error', () => {
    expect(mixlens(['mixing', data]).stdout).toMatch(/y: mixing\nForgets its past[^]*CV gap +\d+ rows/);
    expect(
      mixlens(['mixing', file('count.csv', range(300).join('\n')), '--structure', 'none']),
    ).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/--transform difference/),
    });
  });

  it('gives the same answer in any time zone and locale', () => {
    const dated = file(
      'dated.csv',
      csvOf({ time: range(1500).map((t) => new Date(1.6155e12 + t * 36e5).toISOString().slice(0, 16)), x }),
    );
    const [home, away] = [
      { TZ: 'UTC', LC_ALL: 'C' },
      { TZ: 'America/New_York', LC_ALL: 'de_DE.UTF-8' },
    ].map((env) => mixlens(['mixing', dated, '--json'], { env }).stdout);
    expect([away, JSON.parse(away).notes]).toEqual([home, []]);
  });

  it('reads one column of a large file as it reads all of them', () => {
    const long = (seed: number) =>
      simulate(autoregression(0.5), 70_000, seed).map((value) => Math.round(100 * value) / 100);
    const large = file(
      'large.csv',
      csvOf({ chain: range(70_000).map((t) => t % 2), a: long(1), b: long(2) }),
    );
    expect(reportOf('mixing', large, '--column', 'b').series).toEqual(
      reportOf('mixing', large, '--column', 'b', '--html', path('large.html')).series,
    );
  });
});

describe('bad input', () => {
  it.each<[string, string | Uint8Array, RegExp]>([
    ['empty.csv', '', /is empty/],
    ['image.csv', Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13), /binary/],
    ['prose.txt', 'Dear reader,\nthis is a letter.\nGoodbye.', /not tabular/],
    ['header.csv', 'a,b\n', /no rows/],
    ['wide.csv', `${range(20_002)}\n`.repeat(3), /limit is 20,000/],
    ['deep.json', '['.repeat(1e6), /limit is 100/],
  ])('names what is wrong with %s', (name, content, message) =>
    expectRefusal(['mixing', file(name, content)], message),
  );

  it('names a missing file, a folder, and the chain that is at fault', () => {
    expectRefusal(['inspect', file('a.json', '[1, 2]'), file('b.json', '[1 2]')], /b\.json: .*line 1/);
    expectRefusal(['inspect', path('absent.csv')], /no such file/);
    expectRefusal(['inspect', folder], /a folder/);
  });

  it.skipIf(process.platform === 'win32' || process.getuid!() === 0)(
    'names a file that may not be read',
    () => {
      chmodSync(file('locked.csv', '1\n2\n'), 0);
      expectRefusal(['inspect', path('locked.csv')], /permission/);
    },
  );

  it('names the encoding, which then can be given', () => {
    const latin = file('latin.csv', Buffer.from('°C;\x80\n1,5;2\n2,5;3\n', 'latin1'));
    expectRefusal(['inspect', latin], /not UTF-8.*--encoding/);
    expect(reportOf('inspect', latin, '--encoding', 'windows-1252').columns).toMatchObject([
      { name: '°C', mean: 2 },
      { name: '€' },
    ]);
  });

  it.each([
    ['huge.csv', 2 ** 31 + 1, /limit is 2 GB/],
    ['huge.json', 401 * 2 ** 20, /limit is 400 MB/],
  ])('refuses %s without reading it', (name, size, message) => {
    truncateSync(file(name, `[${'1.5,'.repeat(100_000)}`), size);
    expectRefusal(['inspect', path(name)], message);
  });

  it.each([
    ['mixing --method histogram --window 50', /from 1 to 32/],
    ['mixing --method histogram --bins 1000000', /from 2 to 65536/],
    ['mixing --method histogram --max-lag 5000', /only up to lag/],
    ['mixing --window 3', /only when Method is histogram.*--window, --method/],
    ['mixing --bins 8 --method auto', /only when Method is histogram/],
    ['fit --target y --model linear --bandwidth 2', /only when Model is auto or kernel/],
    ['mixing --delta 2', /--delta/],
    ['mixing --max-lag many', /must be a number/],
    ['mixing --column z', /no column "z".*x, y, noise/],
    ['fit --target y --lambda -1', /--lambda/],
    ['fit --target y --lags 900', /fewer lags/],
  ])('refuses %s', (line, message) => expectRefusal([...line.split(' '), data], message));

  it('says when a lag lies beyond the series', () => {
    expect(reportOf('mixing', data, '--max-lag', '5000').series[0].findings.join()).toMatch(
      /beyond the series/,
    );
  });
});

describe('exports', () => {
  it('never go over the data, under any name', () => {
    const before = readFileSync(data, 'utf8');
    linkSync(data, path('alias.csv'));
    for (const target of [data, path('alias.csv')])
      expectRefusal(['mixing', data, '--curve', target], /never written to/);
    expect(readFileSync(data, 'utf8')).toBe(before);
  });

  it('leave nothing behind when they cannot be written', () => {
    const before = readdirSync(folder);
    expectRefusal(['mixing', data, '--html', path(join('absent', 'report.html'))], /Cannot write.*no such/);
    expectRefusal(['mixing', data, '--html', folder], /Cannot write/);
    expect(readdirSync(folder)).toEqual(before);
  });

  it.runIf(process.platform === 'linux')(
    'keep the earlier file when the disk takes only part of the new one',
    () => {
      const target = file('kept.csv', 'earlier');
      const { status } = spawnSync('sh', [
        '-c',
        'ulimit -f 1 && exec "$@"',
        'sh',
        process.execPath,
        CLI,
        'mixing',
        data,
        '--folds',
        target,
        '--force',
      ]);
      expect([
        status,
        readFileSync(target, 'utf8'),
        readdirSync(folder).filter((name) => name.endsWith('.part')),
      ]).toEqual([1, 'earlier', []]);
    },
  );

  it('keep hostile names as text', () => {
    const hostile = file(
      'hostile.csv',
      csvOf({ '<img src=x onerror=1>': x, '=1+1': noise, '\x1b[2Jx': noise }),
    );
    const { stdout } = mixlens([
      'mixing',
      hostile,
      ...['<img src=x onerror=1>', '=1+1', '\x1b[2Jx'].flatMap((name) => ['--column', name]),
      '--html',
      path('r.html'),
      '--curve',
      path('c.csv'),
    ]);
    expect(stdout).not.toContain('\x1b');
    expect(readFileSync(path('r.html'), 'utf8')).not.toMatch(/<img|<script|https?:/);
    expect(readFileSync(path('r.html'), 'utf8')).toContain('&#60;img src=x');
    expect(readFileSync(path('c.csv'), 'utf8')).toMatch(/^"'=1\+1",1,/m);
  });

  it('give folds whose training rows keep the gap, and residuals that add up', () => {
    const { cvGap } = reportOf('mixing', data, '--folds', path('folds.csv')).series[0].blocks;
    const roles = readFileSync(path('folds.csv'), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',')[2]);
    expect(roles.indexOf('train') - roles.lastIndexOf('test') - 1).toBe(cvGap);
    reportOf(
      'fit',
      data,
      '--target',
      'y',
      '--model',
      'linear',
      '--fitted',
      path('fitted.csv'),
      '--html',
      path('fit.html'),
    );
    const [, , actual, fitted, residual] = readFileSync(path('fitted.csv'), 'utf8')
      .split('\n')[9]
      .split(',')
      .map(Number);
    expect([fitted + residual, existsSync(path('fit.html'))]).toEqual([expect.closeTo(actual, 10), true]);
  });
});
