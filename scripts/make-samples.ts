// Simulates the bundled samples, and lists them with the true curve of each one's first answer in samples/index.json.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { autoregression, type KnownProcess, simulate } from '../test/simulate/processes';
import known from '../test/simulate/reference-processes.json';

const process = (name: string) => (known as KnownProcess[]).find((each) => each.name === name)!;
const path = (name: string, n: number, seed: number) => simulate(process(name), n, seed);
const csv = (header: string, n: number, row: (t: number) => string) =>
  `${header}\n${Array.from({ length: n }, (_, t) => `${row(t)}\n`).join('')}`;
const iso = (milliseconds: number) => new Date(Date.UTC(2020, 0, 6) + milliseconds).toISOString();

const hourly = (t: number) =>
  iso(t * 3_600_000)
    .slice(0, 16)
    .replace('T', ' ');

function sensor() {
  const n = 5000;
  const [heat, damp, shake] = [path('ar1-0.9', n, 1), path('ar1-0.5', n, 2), path('ar2-cycle', n, 3)];
  const [state, noise] = [path('sticky-three-state', n, 4), simulate(autoregression(0.7), n, 5)];
  return csv('time,temperature,humidity,vibration,power,state', n, (t) =>
    [
      hourly(t),
      (21 + heat[t]).toFixed(2),
      (48 + 4 * damp[t]).toFixed(1),
      (0.1 * shake[t]).toFixed(3),
      (60 + 14 * Math.tanh(heat[t] / 2) + 2 * noise[t]).toFixed(1),
      ['idle', 'running', 'cooling'][state[t]],
    ].join(),
  );
}

/** Half a year of hours. The parts multiply, as they do in real demand. */
function load() {
  const n = 26 * 168;
  const noise = path('ar1-0.9', n, 12);
  const bump = (hour: number, peak: number, width: number) =>
    Math.exp((Math.cos((Math.PI * (hour - peak)) / 12) - 1) / width);
  return csv('time,demand', n, (t) => {
    const hour = t % 24;
    const day = 0.3 * bump(hour, 9, 0.25) + 0.45 * bump(hour, 18, 0.3);
    const weekend = t % 168 >= 120 ? -0.05 - 0.2 * bump(hour, 11, 0.6) : 0;
    const demand = 400 * Math.exp((0.5 * t) / n + day + weekend + 0.02 * noise[t]);
    return `${hourly(t)},${demand.toFixed(1)}`;
  });
}

function prices() {
  const returns = path('volatility-regimes', 4000, 6).map((x) => 0.007 * x);
  let price = 100;
  const day = (t: number) => iso((7 * Math.floor(t / 5) + (t % 5) - 7 * 600) * 86_400_000).slice(0, 10);
  return csv(
    'date,price,log_return',
    returns.length,
    (t) => `${day(t)},${(price *= Math.exp(returns[t])).toFixed(3)},${returns[t].toFixed(6)}`,
  );
}

function draws() {
  const chains = [7, 8, 9, 10].map((seed) => [
    path('arma11', 1000, seed),
    path('ar1-0.7-lognormal', 1000, 10 + seed),
  ]);
  return csv('chain,draw,mu,sigma', 4000, (t) => {
    const [chain, draw] = [Math.floor(t / 1000), t % 1000];
    return `${chain + 1},${draw + 1},${chains[chain][0][draw].toFixed(4)},${chains[chain][1][draw].toPrecision(5)}`;
  });
}

const samples = [
  {
    file: 'load.csv',
    text: load(),
    column: 'demand',
    truth: 'ar1-0.9',
    description: 'Hourly demand with a trend, a daily and a weekly cycle. What remains is an AR(1).',
  },
  {
    file: 'sensor.csv',
    text: sensor(),
    column: 'temperature',
    truth: 'ar1-0.9',
    description: 'Hourly readings. Temperature is an AR(1), and power follows it along a curve.',
  },
  {
    file: 'prices.csv',
    text: prices(),
    column: 'price',
    truth: 'volatility-regimes',
    description: 'A price that wanders, and returns with no autocorrelation but calm and wild spells.',
  },
  {
    file: 'mcmc.csv',
    text: draws(),
    column: 'mu',
    truth: 'arma11',
    description: 'Four chains of 1,000 draws, stacked in one file.',
  },
  {
    file: 'two-state.json',
    text: `${JSON.stringify([...path('two-state', 5000, 11)])}\n`,
    column: 'value',
    truth: 'two-state',
    description: 'A two-state Markov chain with β(a) = (4/9)·2⁻ᵃ.',
  },
];

for (const { file, text } of samples) writeFileSync(join('samples', file), text);
const index = samples.map(({ file, text, column, truth, description }) =>
  JSON.stringify({
    file,
    description,
    bytes: Buffer.byteLength(text),
    column,
    beta: process(truth).beta.slice(0, 120),
  }),
);
writeFileSync(join('samples', 'index.json'), `[\n${index.join(',\n')}\n]\n`);
