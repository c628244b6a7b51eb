// What the spectrum may look like near frequency 0. Time is measured in lengths of the series, so one list serves all.
import { once } from '../numerics/once';

export const MOST_TERMS = 200;

/** How the variance of the j-th cosine sum depends on j, up to a factor. Entry 0 is for the plain sum. */
export interface Shape {
  prior: number;
  variances: Float64Array;
  /** Entry j is the sum of the logarithms of the variances 1 to j. */
  logTotals: Float64Array;
}

/** How many time constants of a slow component the series spans. With fewer it looks like a random walk. */
const SPANS = [4, 8, 16, 32, 64, 128, 256, 512, 1024];
/** The share of the long-run variance that comes from fast noise, beneath the slow component. */
const FLOORS = [1 / 256, 1 / 64, 1 / 16, 1 / 4, 1 / 2];
/** Long memory, as d and Γ(2d + 2)·cos(πd), which scales ω^(−2d) to a variance of 1 for the plain sum. */
const POWER_LAWS = [
  [0.1, 1.0479],
  [0.2, 1.005],
  [0.3, 0.8403],
  [0.4, 0.5181],
];
/** Beside 1 for a flat spectrum. Set by simulation: the narrowest intervals that still cover 90% in the hardest cases. */
const PRIORS = {
  alone: (span: number): number => (span < 16 ? 0.045 : 0.08),
  overNoise: (span: number, floor: number): number => (0.15 * Math.cbrt(floor)) / Math.sqrt(span),
  powerLaw: 0.017,
};

/** Exact, for an Ornstein–Uhlenbeck process with a long-run variance of 1, seen for `span` time constants. */
function slowVariance(span: number, j: number): number {
  const gain = 1 / (1 + ((Math.PI * j) / span) ** 2);
  return gain - ((j ? 2 : 1) * gain ** 2 * (1 - (-1) ** j * Math.exp(-span))) / span;
}

function shapeOf(prior: number, varianceAt: (j: number) => number): Shape {
  const variances = new Float64Array(MOST_TERMS + 1).map((_, j) => varianceAt(j));
  const logTotals = new Float64Array(MOST_TERMS + 1);
  for (let j = 1; j <= MOST_TERMS; j++) logTotals[j] = logTotals[j - 1] + Math.log(variances[j]);
  return { prior, variances, logTotals };
}

export const stationaryShapes = once((): Shape[] => [
  shapeOf(1, () => 1),
  ...SPANS.flatMap((span) => [
    shapeOf(PRIORS.alone(span), (j) => slowVariance(span, j)),
    ...FLOORS.map((floor) =>
      shapeOf(PRIORS.overNoise(span, floor), (j) => floor + (1 - floor) * slowVariance(span, j)),
    ),
  ]),
  ...POWER_LAWS.map(([d, scale]) =>
    shapeOf(PRIORS.powerLaw, (j) => (j ? scale * (Math.PI * j) ** (-2 * d) : 1)),
  ),
]);

/** A random walk, alone or beneath noise. Its plain sum has no variance to speak of. */
export const walkShapes = once((): Shape[] =>
  [0, 1e-4, 1e-3, 1e-2].map((floor) => shapeOf(1, (j) => floor + 1 / (j * j))),
);
