import { mean, quantile, range } from 'd3-array';
import { bootstrapLengths } from '../../../server/statistics/blocks/bootstrap';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { autoregression, type Process, randomSource, simulate } from '../../simulate/processes';
import { percent, table } from '../print';

const [N, PATHS, RESAMPLES] = [2000, 400, 400];
const PROCESSES: Record<string, Process> = {
  'white noise': autoregression(),
  'AR 0.5': autoregression(0.5),
  'AR 0.9': autoregression(0.9),
  'MA(3)': { kind: 'arma', ar: [], ma: [0.6, 0.5, 0.4] },
};

/** Whether the 95% percentile interval holds the true mean, 0. Blocks wrap around. */
function covers(values: Float64Array, nextLength: () => number, uniform: () => number) {
  const sums = new Float64Array(2 * N + 1);
  for (let t = 0; t < 2 * N; t++) sums[t + 1] = sums[t] + values[t % N];
  const totals = range(RESAMPLES).map(() => {
    let total = 0;
    for (let left = N, length; left > 0; left -= length) {
      const start = Math.floor(uniform() * N);
      length = Math.min(left, nextLength());
      total += sums[start + length] - sums[start];
    }
    return total;
  });
  return Number(quantile(totals, 0.025)! <= 0 && quantile(totals, 0.975)! >= 0);
}

export function benchBootstrap(seed: number) {
  const row = table(
    `Coverage of 95% intervals for the mean, n = ${N}`,
    'process',
    'stationary bootstrap',
    'circular bootstrap',
    'i.i.d. bootstrap',
  );
  const { uniform } = randomSource(seed);
  for (const [name, process] of Object.entries(PROCESSES)) {
    const results = range(PATHS).map((path) => {
      const values = simulate(process, N, seed + 1 + path);
      const lengths = bootstrapLengths(unbrokenSeries(values));
      const [stationary, circular] = [lengths.stationary, lengths.circular].map((length) =>
        Math.max(1, Math.round(length)),
      );
      const geometric = () => 1 + Math.floor(Math.log(1 - uniform()) / Math.log(1 - 1 / stationary) || 0);
      return [geometric, () => circular, () => 1].map((next) => covers(values, next, uniform));
    });
    row(name, ...range(3).map((k) => percent(mean(results, (result) => result[k])!)));
  }
}
