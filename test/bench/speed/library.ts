import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { range } from 'd3-array';
import type * as Library from '../../../server/statistics';
import { unitAr } from '../../simulate/processes';
import { table } from '../print';
import { seconds, wanted } from './processes';

function seriesOf(n: number) {
  const [a, b, c, noise] = [0.9, 0.5, 0.5, 0.7].map((rho, seed) => unitAr(rho, n, seed + 1));
  const seasonal = noise.map((e, t) => 20 + e + 3 * Math.sin((Math.PI * t) / 12));
  const curved = noise.map((e, t) => Math.sin(2 * a[t]) + (b[t] * c[t] + e) / 2);
  const panel = range(0, n, 200).map((start) => seasonal.subarray(start, start + 200));
  return { a, b, c, seasonal, curved, panel };
}

type Call = (library: typeof Library, series: ReturnType<typeof seriesOf>) => unknown;

/** Each with its usual number of values. It is also timed at ten times as many. */
const CALLS: [label: string, size: number, call: Call][] = [
  ['mixing', 1e5, ({ mixing }, { a }) => mixing(a)],
  ['mixing, with a season', 2e4, ({ mixing }, { seasonal }) => mixing(seasonal)],
  ['columns, three', 2e4, ({ columns }, { a, b, c }) => columns({ a, b, c })],
  ...(['mean', 'median', 'sd', 'sharpe', 'trend'] as const).map((statistic): (typeof CALLS)[number] => [
    `interval, ${statistic}`,
    1e5,
    ({ interval }, { a }) => interval(a, { statistic }),
  ]),
  [
    'interval, correlation',
    1e5,
    ({ interval }, { a, b }) => interval(a, { statistic: 'correlation', with: b }),
  ],
  [
    'interval, difference',
    1e5,
    ({ interval }, { a }) => interval(a, { statistic: 'difference', split: 5e4 }),
  ],
  ['interval, with a season', 2e4, ({ interval }, { seasonal }) => interval(seasonal)],
  ['interval, a panel', 2e4, ({ interval }, { panel }) => interval(panel, { chains: false })],
  [
    'fit, linear',
    1e5,
    ({ fit }, { a, b, c, curved }) => fit(curved, { inputs: { a, b, c }, model: 'linear' }),
  ],
  ['fit, spline', 1e5, ({ fit }, { a, curved }) => fit(curved, { inputs: { a }, model: 'spline' })],
  [
    'fit, kernel',
    1e4,
    ({ fit }, { a, b, c, curved }) => fit(curved, { inputs: { a, b, c }, model: 'kernel' }),
  ],
  ['forecast, 48 steps', 2000, ({ forecast }, { seasonal }) => forecast(seasonal, { steps: 48 })],
  ['forecast, a panel', 4000, ({ forecast }, { panel }) => forecast(panel, { steps: 24 })],
];

/** The built library, as a program that has called it before sees it. */
export function benchLibrary() {
  const library = createRequire(resolve('package.json'))('./dist/library.cjs');
  const row = table('The library, at two sizes', 'call', 'values', 'time', 'at ten times as many');
  for (const [label, size, call] of CALLS) {
    if (!wanted(`library ${label}`)) continue;
    const [, ...times] = [size, size, 10 * size].map((n) => {
      const series = seriesOf(n);
      const start = performance.now();
      call(library, series);
      return seconds((performance.now() - start) / 1000);
    });
    row(label, size.toLocaleString('en'), ...times);
  }
}
