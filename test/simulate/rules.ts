import { randomPoisson } from 'd3-random';

interface Noise {
  uniform: () => number;
  /** Standard normal. */
  normal: () => number;
}

/** Returns the function that gives the next value. */
type Rule = (noise: Noise) => () => number;

/** A rule for the next value from the earlier ones: x(1) is the last, x(2) the one before. */
const recursion =
  (next: (x: (lag: number) => number, noise: Noise) => number): Rule =>
  (noise) => {
    const values: number[] = [];
    const earlier = (lag: number) => values.at(-lag) ?? 0;
    return () => {
      values.push(next(earlier, noise));
      return earlier(1);
    };
  };

/** A rule for the value from a hidden Gaussian AR(1) with variance 1. */
const latent =
  (phi: number, emit: (z: number, noise: Noise) => number): Rule =>
  (noise) => {
    const z = recursion((x, { normal }) => phi * x(1) + Math.sqrt(1 - phi * phi) * normal())(noise);
    return () => emit(z(), noise);
  };

/** A rule that depends on a hidden state, which moves on round a ring of `states` with the chance `leave`. */
const regimes =
  (states: number, leave: number, next: (state: number, last: number, noise: Noise) => number): Rule =>
  (noise) => {
    const state = recursion((s, { uniform }) => (s(1) + Number(uniform() < leave)) % states)(noise);
    return recursion((x) => next(state(), x(1), noise))(noise);
  };

/** Each value is drawn given a state, which the value then updates. */
const driven =
  (draw: (state: number, noise: Noise) => number, update: (state: number, x: number) => number): Rule =>
  (noise) => {
    let state = 1;
    return () => {
      const x = draw(state, noise);
      state = update(state, x);
      return x;
    };
  };

const garch = (up: number, down: number, carry: number) =>
  driven(
    (variance, { normal }) => Math.sqrt(variance) * normal(),
    (variance, x) => 0.05 + (x < 0 ? down : up) * x * x + carry * variance,
  );
const poisson = (rate: number, { uniform }: Noise) => randomPoisson.source(uniform)(rate)();
const exponential = ({ uniform }: Noise) => -Math.log(1 - uniform());

/** The processes of wide-processes.json, tuning-processes.json and unseen-processes.json, in that order. */
export const rules: Record<string, Rule> = {
  garch: garch(0.1, 0.1, 0.85),
  'stochastic-volatility': latent(0.95, (z, { normal }) => Math.exp(z / 2) * normal()),
  rain: latent(0.7, (z) => Math.max(0, z - 0.6) ** 2),
  'switching-ar': regimes(2, 0.03, (state, last, { normal }) => (state ? 0.85 : -0.5) * last + normal()),
  'sign-switch': recursion((x, { normal }) => (x(2) < 0 ? 0.7 : -0.6) * x(1) + normal()),
  fold: recursion((x, { normal }) => 1.2 * Math.cos(1.5 * x(1)) + 0.5 * x(2) + 0.5 * normal()),
  'tent-at-lag-7': recursion((x, { normal }) => 1 - 0.7 * Math.abs(x(7)) + 0.8 * normal()),
  metropolis: recursion((x, { normal, uniform }) => {
    const proposal = x(1) + normal();
    return uniform() < Math.exp((x(1) ** 2 - proposal ** 2) / 2) ? proposal : x(1);
  }),

  'leverage-garch': garch(0.02, 0.22, 0.8),
  'exponential-ar': recursion(
    (x, { normal }) => (0.4 + 1.2 * Math.exp(-(x(1) ** 2) / 2)) * x(1) - 0.5 * x(2) + normal(),
  ),
  'shot-noise': recursion(
    (x, { normal, uniform }) => 0.8 * x(1) + (uniform() < 0.05 ? 3 + normal() : 0.3 * normal()),
  ),
  'seasonal-arch': recursion((x, { normal }) => Math.sqrt(0.4 + 0.6 * x(12) ** 2) * normal()),
  probit: latent(0.9, (z, { normal }) => Number(2 * z + normal() > 1)),
  'product-noise': latent(0.85, (z, { normal }) => z + (0.15 + Math.abs(z) / 2) * normal()),

  queue: recursion((x, noise) => Math.max(0, x(1) + 0.6 * exponential(noise) - exponential(noise))),
  ricker: recursion((x, { normal }) => x(1) + 1.8 * (1 - Math.exp(x(1))) + 0.25 * normal()),
  'wind-direction': recursion(
    (x, { normal }) => (x(1) - 0.15 * Math.sin(x(1)) + 0.7 * normal() + 4 * Math.PI) % (2 * Math.PI),
  ),
  'latent-counts': latent(0.9, (z, noise) => poisson(Math.exp(0.5 + 0.7 * z), noise)),
  glitches: latent(0.85, (z, { normal, uniform }) => (uniform() < 0.1 ? 4 * normal() : z + 0.2 * normal())),
  contagion: driven(poisson, (rate, count) => 0.3 + 0.35 * count + 0.5 * rate),
  machine: regimes(8, 0.4, (phase, _, { normal }) => (phase < 4 ? 0 : 2) + 0.7 * normal()),
  'calm-and-wild': regimes(2, 0.04, (state, last, { normal }) => 0.6 * last + (state ? 2.5 : 1) * normal()),
  'delayed-threshold': recursion(
    (x, { normal }) => (x(2) < 0 ? 0.8 * x(1) + 0.3 : 0.5 * x(1) - 0.6 * x(2)) + normal(),
  ),
  'monthly-threshold': recursion((x, { normal }) => (x(12) < 0 ? -0.2 : 0.6) * x(12) + normal()),
};
