import { once } from '../../numerics/once';

const STEP = 0.2;
/** A correlation below this share of the largest changes β by less than 1e-5. */
const NEGLIGIBLE_SHARE = 0.003;
/** Below this correlation β is proportional to it, to within 1e-6. */
const LINEAR_BELOW = 1e-3;

/** Beyond this squared size of the product below, M is under 1e-25. */
const VANISHED = 1e100;

/** Re M(½ + it), as defined below. The factors are multiplied out, and their turns counted to pick the root's sign. */
function realMoment(squares: number[], information: number, t: number): number {
  let real = 1;
  let imaginary = 0;
  let turns = 0;
  for (let k = 0; k < squares.length; k++) {
    const x = 1 + squares[k] * (t * t - 0.25);
    const y = squares[k] * t;
    const turned = real * y + imaginary * x;
    if (imaginary >= 0 && turned < 0) turns++;
    real = real * x - imaginary * y;
    imaginary = turned;
    if (real * real + imaginary * imaginary > VANISHED) return 0;
  }
  const phase = information * t - 0.5 * Math.atan2(imaginary, real) - Math.PI * turns;
  return (
    (Math.exp(-0.5 * information) * Math.cos(phase)) /
    Math.sqrt(Math.sqrt(real * real + imaginary * imaginary))
  );
}

/**
 * β between two Gaussian vectors with these canonical correlations.
 *
 * With L the log of joint over product and M(s) = E exp(sL) under the product,
 * β = (1/π)·∫₀^∞ (1 − Re M(½ + it)) / (t² + ¼) dt, where M(s) = Π (1 − ρ²)^((1−s)/2)·(1 − ρ²(s − 1)²)^(−1/2).
 */
export function gaussianBeta(correlations: number[]): number {
  const largest = Math.max(0, ...correlations.map(Math.abs));
  if (largest === 0) return 0;
  const boost = Math.max(1, LINEAR_BELOW / largest);
  const squares = correlations
    .filter((rho) => Math.abs(rho) > NEGLIGIBLE_SHARE * largest)
    .map((rho) => Math.min((rho * boost) ** 2, 1 - 1e-12));
  const information = squares.reduce((sum, square) => sum - 0.5 * Math.log1p(-square), 0);

  // The substitution t = ½·sinh(u) makes the integrand smooth and quick to vanish.
  const end = Math.asinh(200 / (largest * boost));
  const step = STEP / (1 + Math.min(information, 4));
  let sum = 0;
  let u = step / 2;
  for (; u < end; u += step) {
    sum += (1 - realMoment(squares, information, 0.5 * Math.sinh(u))) / Math.cosh(u);
  }
  const remainder = 2 * Math.exp(-(u - step / 2));
  return Math.min(1, ((2 / Math.PI) * (sum * step + remainder)) / boost);
}

const TABLE_SIZE = 64;

/** β for one correlation ρ = sin(angle), on a grid of angles where it is nearly a straight line. */
const betaTable = once(() =>
  Array.from({ length: TABLE_SIZE + 1 }, (_, i) =>
    gaussianBeta([Math.sin((i / TABLE_SIZE) * (Math.PI / 2))]),
  ),
);

export function betaOfCorrelation(rho: number): number {
  const position = (Math.asin(Math.min(1, Math.max(0, rho))) / (Math.PI / 2)) * TABLE_SIZE;
  const values = betaTable();
  const i = Math.min(Math.floor(position), TABLE_SIZE - 1);
  return values[i] + (position - i) * (values[i + 1] - values[i]);
}

/** The correlation at which a Gaussian pair has this β. */
export function correlationOfBeta(beta: number): number {
  const values = betaTable();
  let i = 0;
  while (i < TABLE_SIZE - 1 && values[i + 1] < beta) i++;
  const position = Math.min(TABLE_SIZE, i + (beta - values[i]) / (values[i + 1] - values[i]));
  return Math.sin((position / TABLE_SIZE) * (Math.PI / 2));
}
