// Series whose structure is known, for the benchmark and the tests.
import { fractionalNoise, type KnownProcess, randomSource, simulate, unitAr } from '../../simulate/processes';
import heldOut from '../../simulate/held-out-processes.json';
import reference from '../../simulate/reference-processes.json';
import wide from '../../simulate/wide-processes.json';

export interface StructuredPath {
  name: string;
  values: Float64Array;
  seasons: number[];
  shifts: number[];
  /** The noise's true thinning interval. */
  thinning: number;
}

/** The first lag at which β of a Gaussian AR(1) is at most 0.01; β is about |ρ|/π for a small correlation ρ. */
const thinningOf = (rho: number) => (rho ? Math.ceil(Math.log(0.01 * Math.PI) / Math.log(rho)) : 1);

const trends: Record<string, (u: number) => number> = {
  flat: () => 0,
  line: (u) => u,
  parabola: (u) => (2 * u - 0.6) ** 2 / 2,
  wave: (u) => Math.sin(8 * u) / 2,
  logistic: (u) => 1 / (1 + Math.exp(-10 * (u - 0.5))),
  growth: (u) => Math.expm1(3 * u) / Math.expm1(3),
};
const shapes: Record<string, (phase: number) => number> = {
  sine: (phase) => Math.sin(2 * Math.PI * phase),
  humps: (phase) => 0.6 * Math.sin(2 * Math.PI * phase) + 0.8 * Math.cos(4 * Math.PI * phase + 1),
  peak: (phase) => 2.5 * Math.exp(3 * (Math.cos(2 * Math.PI * phase) - 1)),
};
const periods = [
  [],
  [7],
  [12],
  [24],
  [52.18],
  [30.44],
  [17.3],
  [100],
  [24, 168],
  [7, 91.3],
  [12, 50],
  [24, 175],
];

function chooser(seed: number) {
  const { uniform } = randomSource(seed);
  return {
    uniform,
    pick: <T>(items: T[]) => items[Math.floor(uniform() * items.length)],
    between: (low: number, high: number) => low + (high - low) * uniform(),
  };
}

/** AR(1) noise of variance 1 under a random trend, seasons and shifts. One in four has spikes, and one in four holes. */
export function structuredPath(seed: number): StructuredPath {
  const { uniform, pick, between } = chooser(seed);
  const n = pick([1500, 3000, 6000]);
  const rho = pick([0, 0.3, 0.5, 0.7, 0.8, 0.9]);
  const trend = pick(Object.keys(trends));
  const height = pick([-1, 1]) * between(3, 12);
  const seasons = pick(periods).map((period) => ({
    period,
    shape: pick(Object.keys(shapes)),
    size: between(1, 4),
    phase: uniform(),
  }));
  const count = trend === 'flat' && seasons.length === 0 ? pick([1, 2]) : pick([0, 0, 1, 2]);
  const shifts = Array.from({ length: count }, (_, k) => ({
    row: Math.round(n * (0.1 + (0.8 * (k + between(0.1, 0.9))) / count)),
    size: pick([-1, 1]) * between(2.5, 5),
  }));
  const [spikes, holes] = [pick([0, 0, 0, 0.005]), pick([0, 0, 0, 0.05])];
  const values = unitAr(rho, n, seed + 1).map((noise, t) => {
    if (uniform() < holes) return NaN;
    const seasonal = seasons.reduce(
      (sum, { period, shape, size, phase }) => sum + size * shapes[shape](t / period + phase),
      0,
    );
    const level = shifts.reduce(
      (sum, { row, size }) => sum + (t >= row ? size : 0),
      height * trends[trend](t / n),
    );
    return 50 + level + seasonal + noise + (uniform() < spikes ? pick([-1, 1]) * between(8, 30) : 0);
  });
  return {
    name: `n ${n}, AR ${rho}, ${trend}${seasons.map(({ period, shape }) => `, ${shape} ${period}`).join('')}${shifts.map(({ row }) => `, shift ${row}`).join('')}${spikes ? ', spikes' : ''}${holes ? ', holes' : ''}`,
    values,
    seasons: seasons.map(({ period }) => period),
    shifts: shifts.map(({ row }) => row),
    thinning: thinningOf(rho),
  };
}

/** Seasons to 1% and shifts to 10 rows, with none missing and none added. */
export function matches(found: { seasons: number[]; shifts: number[] }, { seasons, shifts }: StructuredPath) {
  const same = (a: number[], b: number[], near: (x: number, y: number) => boolean) =>
    a.length === b.length && a.every((x, k) => near(x, b[k]));
  return (
    same(found.seasons, seasons, (x, y) => Math.abs(x / y - 1) <= 0.01) &&
    same(found.shifts, shifts, (x, y) => Math.abs(x - y) <= 10)
  );
}

const stationary = [...reference, ...heldOut, ...wide] as KnownProcess[];

/** The processes with known β in turn, then long memory and a persistent AR(1). Every second path has dates. */
export function stationaryPath(seed: number) {
  const { pick } = chooser(seed);
  const n = pick([500, 1000, 3000, 10_000]);
  const step = pick([0, 0, 3_600_000, 86_400_000]);
  const times = step
    ? Float64Array.from({ length: n }, (_, t) => Date.UTC(2015, 0, 1) + t * step)
    : undefined;
  const others = [
    { name: 'long memory', path: () => fractionalNoise(0.3, n, seed) },
    { name: 'persistent', path: () => unitAr(1 - 40 / n, n, seed) },
  ];
  const all = [
    ...stationary.map((process) => ({ name: process.name, path: () => simulate(process, n, seed) })),
    ...others,
  ];
  const { name, path } = all[seed % all.length];
  return { name: `${name}, n ${n}${step ? ', dated' : ''}`, values: path(), times };
}

export function walkPath(seed: number) {
  const { pick } = chooser(seed);
  const n = pick([200, 500, 1000, 3000, 10_000]);
  const kind = pick([
    'plain',
    'drift',
    'geometric',
    'heavy steps',
    'correlated steps',
    'under noise',
    'under a season',
  ]);
  const [steps, noise] = [unitAr(kind === 'correlated steps' ? 0.5 : 0, n, seed + 1), unitAr(0, n, seed + 2)];
  let level = 0;
  const values = steps.map((step, t) => {
    level += kind === 'heavy steps' ? step * Math.exp(0.7 * noise[t]) : step + (kind === 'drift' ? 0.1 : 0);
    if (kind === 'geometric') return 100 * Math.exp(0.02 * level);
    return (
      level + (kind === 'under noise' ? noise[t] : kind === 'under a season' ? 5 * shapes.sine(t / 12) : 0)
    );
  });
  const times = pick([false, true]) ? values.map((_, t) => Date.UTC(2015, 0, 1) + t * 86_400_000) : undefined;
  return { name: `${kind}, n ${n}${times ? ', dated' : ''}`, values, times };
}
