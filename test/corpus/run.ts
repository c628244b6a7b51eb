// npm run test:corpus -- DIR: every file that DIR/expected.json lists must open with no options and match it.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import Papa from 'papaparse';
import type { InspectReport } from '../../server/contract/reports/inspect';
import type { SeriesReport } from '../../server/contract/reports/mixing';
import { reportOf } from '../command-line';

interface Expected {
  file: string;
  rows: number;
  numeric: Record<string, { missing: number; mean: number | null }>;
}

const folder = process.argv[2];
if (!folder) throw new Error('Name the folder: npm run test:corpus -- DIR');
const expected: Expected[] = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
const near = (a: number, b: number, tolerance: number) =>
  Math.abs(a - b) <= tolerance * Math.max(1e-6, Math.abs(b));

for (const { file, rows, numeric } of expected) {
  test(file, () => {
    const report: InspectReport = reportOf('inspect', join(folder, file));
    assert.equal(report.rows, rows);
    for (const [name, { missing, mean }] of Object.entries(numeric)) {
      // Where a file has no header, the expected names are not its own.
      const named = report.columns.filter((column) => column.name === name);
      const matches = (named.length ? named : report.columns).some(
        (column) => column.missing === missing && (mean === null || near(column.mean ?? NaN, mean, 1e-9)),
      );
      assert.ok(
        matches,
        `${name}: expected ${missing} missing and mean ${mean}, read ${JSON.stringify(named)}`,
      );
    }
    assert.ok(reportOf('mixing', join(folder, file)).series[0].summary);
  });
}

const reference = join(folder, 'stan_blocker_reference.csv');
test("ESS and R-hat of two Stan chains equal the reference's", { skip: !existsSync(reference) }, () => {
  const { data } = Papa.parse<[string, string, string, string]>(readFileSync(reference, 'utf8').trim());
  const chains = [1, 2].map((chain) => join(folder, `stan_blocker.${chain}.csv`));
  const rows = data
    .slice(1)
    .map(([name, rhat, , ess]) => ({ name: name.replace(/\[(\d+)\]/, '.$1'), rhat: +rhat, ess: +ess }));
  const { series } = reportOf('mixing', ...chains, ...rows.flatMap(({ name }) => ['--column', name]));
  assert.equal(series.length, rows.length);
  assert.ok(series.every(({ blocks }: SeriesReport) => blocks && blocks.thinning < 500));
  series.forEach(({ column, ess, rhat }: SeriesReport, i: number) => {
    assert.ok(
      near(ess!, rows[i].ess, 1e-6) && near(rhat!, rows[i].rhat, 1e-6),
      `${column}: ${ess}, ${rhat} against ${JSON.stringify(rows[i])}`,
    );
  });
});

const VERDICTS: [file: string, flags: string, allowed: string][] = [
  ['fred_wti_daily.csv', '', 'nonstationary'],
  ['fred_wti_daily.csv', '--transform log-return', 'mixing slow'],
  ['fred_usrec.csv', '', 'mixing'],
  ['geyser.csv', '', 'mixing'],
  ['santafe_laser.csv', '', 'mixing periodic'],
  ['nile.csv', '', 'nonstationary too-short'],
  // The solar cycle drifts in phase, so it is memory and no season.
  ['silso_sunspots_monthly.csv', '', 'mixing slow'],
  ['noaa_co2_monthly.txt', '', 'nonstationary'],
  ['panel_stocks.csv', '', 'nonstationary too-short'],
];
for (const [file, flags, allowed] of VERDICTS) {
  test(`${file} ${flags}: ${allowed}`, { skip: !existsSync(join(folder, file)) }, () => {
    const [{ verdict }] = reportOf('mixing', join(folder, file), ...flags.split(' ').filter(Boolean)).series;
    assert.ok(allowed.split(' ').includes(verdict), verdict);
  });
}
