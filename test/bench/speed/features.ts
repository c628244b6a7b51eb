import { range } from 'd3-array';
import { table } from '../print';
import { input } from './inputs';
import { cli, seconds, wanted } from './processes';

/** The command line, with the input's size left open, and its usual size and ten times that. */
const FEATURES: [label: string, line: string, sizes: [string, string]][] = [
  ['mixing', 'mixing log-#.csv --column x0', ['1m', '10m']],
  ['mixing, with seasons', 'mixing hourly-#.csv', ['20k', '200k']],
  ['mixing, bursty times', 'mixing bursty-#.csv', ['30k', '300k']],
  ['histogram method', 'mixing log-#.csv --column x0 --method histogram', ['100k', '1m']],
  ['all columns', 'mixing columns-#.csv --all-columns', ['20', '200']],
  ['joint estimate', 'mixing columns-#.csv --joint', ['20', '200']],
  ['interval of a mean', 'interval log-#.csv --column x0', ['10k', '100k']],
  ['interval of a median, with seasons', 'interval hourly-#.csv --statistic median', ['20k', '200k']],
  ['fit, 30 lags', 'fit log-#.csv --target x0 --lags 30', ['10k', '100k']],
  ['fit, 1,000 lags', 'fit log-#.csv --target x0 --lags 1000', ['5k', '50k']],
  ['forecast, 48 steps', 'fit hourly-#.csv --target x0 --steps 48', ['20k', '200k']],
  ...['csv.gz', 'parquet', 'feather', 'npz', 'xlsx'].map((format): (typeof FEATURES)[number] => [
    `reading .${format}`,
    `inspect log-#.${format}`,
    format === 'xlsx' ? ['10k', '100k'] : ['100k', '1m'],
  ]),
];

export function benchFeatures() {
  const row = table(
    'Each feature, at two sizes',
    'job',
    'sizes',
    'smaller',
    'larger',
    'memory of the larger',
  );
  for (const [label, line, sizes] of FEATURES) {
    if (!wanted(`feature ${label}`)) continue;
    const [command, file, ...flags] = line.split(' ');
    const [small, large] = sizes.map((size) => {
      const columns = flags.includes('--joint')
        ? [
            '--column',
            range(Number(size))
              .map((j) => `x${j}`)
              .join(),
          ]
        : [];
      return cli(command, input(file.replace('#', size)), ...flags, ...columns);
    });
    row(
      label,
      sizes.join(', '),
      seconds(small.whole),
      seconds(large.whole),
      `${large.megabytes.toFixed(0)} MB`,
    );
  }
}
