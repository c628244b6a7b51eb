import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI, reportOf } from '../command-line';

const path = (name: string) => join('test', 'formats', 'files', name);
const curveOf = ({ series }: { series: { beta: number[] }[] }) => series[0].beta;
const options = ['--column', 'load'];
const expected = curveOf(reportOf('mixing', path('naive.csv'), ...options));

it.each(['zoned-polars-zstd.parquet', 'zoned-lz4.feather', 'naive.xlsx', 'naive.npz'])(
  "%s gives the CSV's curve",
  (name) => expect(curveOf(reportOf('mixing', path(name), ...options))).toEqual(expected),
);

it('so does gzipped text on standard input', () => {
  const input = readFileSync(path('zoned.csv.gz'));
  const { stdout } = spawnSync(process.execPath, [CLI, 'mixing', '-', ...options, '--json'], { input });
  expect(curveOf(JSON.parse(String(stdout)))).toEqual(expected);
});

it.runIf(process.platform === 'linux')('and a pipe with a name', () => {
  const line = `"$0" "$1" mixing <(cat "$2") ${options.join(' ')} --json`;
  const { stdout } = spawnSync('bash', ['-c', line, process.execPath, CLI, path('naive.csv')]);
  expect(curveOf(JSON.parse(String(stdout)))).toEqual(expected);
});
