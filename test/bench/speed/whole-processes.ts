import { readFileSync } from 'node:fs';
import { mean } from 'd3-array';
import { mark, table } from '../print';
import { input } from './inputs';
import { cli, compared, inTurns, type Job, peer, seconds, wanted } from './processes';

function answer(file: string) {
  const report = cli('mixing', input(file), '--column', 'x0');
  return { ...report, result: report.series[0].acf[0] };
}

function allColumns(file: string) {
  const report = cli('mixing', input(file), '--all-columns');
  return { ...report, result: mean(report.series, (column: { mean: number }) => column.mean) };
}

function fitted(model: string, file: string, test: string) {
  const report = cli('fit', input(file), '--target', 'y', '--model', model, '--predict', input(test));
  const actual = readFileSync(input(test), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => Number(line.split(',').at(-1)));
  return { ...report, result: mean(actual, (y, i) => (y - report.predictions[i]) ** 2) };
}

const OURS = {
  polars: answer,
  pandas: answer,
  mstl: answer,
  all_columns: allColumns,
  spline: (file: string, test: string) => fitted('spline', file, test),
  nystroem: (file: string, test: string) => fitted('kernel', file, test),
};

const WHOLE: Job[] = [
  ['mixing, 1,000 × 8 CSV; polars', 'polars', ['log-1k.csv'], 2, 9],
  ['mixing, 100k × 8 CSV; polars', 'polars', ['log-100k.csv'], 2, 7],
  ['mixing, 1M × 8 CSV; polars', 'polars', ['log-1m.csv'], 2, 5],
  ['all columns, 4,000 × 200 CSV; polars', 'all_columns', ['columns-200.csv'], 1, 3],
  ['mixing, 100k × 8 CSV of returns; polars', 'polars', ['returns-100k.csv'], 2, 5],
  ['mixing, 1M × 8 CSV of returns; polars', 'polars', ['returns-1m.csv'], 2, 3],
  ['mixing, 1,000 × 8 CSV; pandas', 'pandas', ['log-1k.csv'], 2, 3],
  ['mixing, 100k × 8 CSV; pandas', 'pandas', ['log-100k.csv'], 2, 3],
  ['mixing, 1M × 8 CSV; pandas', 'pandas', ['log-1m.csv'], 2, 3],
  ['mixing, 1M × 8 JSON Lines; pandas', 'pandas', ['log-1m.jsonl'], 2, 1],
  ['structure, 1M hourly rows; MSTL', 'mstl', ['hourly-1m.csv'], 20, 1],
  ['fit, spline, n = 100k; scipy', 'spline', ['spline.csv', 'spline-test.csv'], 20, 1],
  ['fit, kernel, n = 100k; scikit-learn', 'nystroem', ['kernel-100k.csv', 'kernel-test.csv'], 3, 1],
];

export function benchWholeProcesses() {
  const row = table(
    'Whole processes',
    'job; peer',
    'ours',
    'peer',
    'times as fast',
    'aim',
    'our memory',
    "peer's",
    "result, and the peer's",
  );
  for (const [label, job, files, aim, repeats] of WHOLE) {
    if (!wanted(`whole ${label}`)) continue;
    const [ours, theirs] = inTurns(
      repeats,
      'whole',
      () => OURS[job as keyof typeof OURS](files[0], files[1]),
      () => peer(job, 1, files),
    );
    const ratio = theirs.whole / ours.whole;
    const memoryAim = job === 'pandas' && label.includes('1M') ? theirs.megabytes / 2 : Infinity;
    row(
      label,
      seconds(ours.whole),
      seconds(theirs.whole),
      ratio.toPrecision(3) + mark(ratio >= aim),
      aim,
      `${ours.megabytes.toFixed(0)} MB${mark(ours.megabytes <= memoryAim)}`,
      `${theirs.megabytes.toFixed(0)} MB`,
      compared(ours.result, theirs.result, label.startsWith('fit')),
    );
  }
}
