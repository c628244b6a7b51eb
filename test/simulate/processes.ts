import { randomBinomial, randomLcg, randomNormal, randomPoisson } from 'd3-random';
import { rules } from './rules';

/** The families in reference-processes.json and held-out-processes.json; e is standard normal noise. */
export type Process =
  | { kind: 'arma'; ar: number[]; ma: number[]; output?: 'exp' }
  | { kind: 'chain'; transition: number[][]; emit?: number[] }
  | { kind: 'hidden'; transition: number[][]; mean: number[]; sd: number[] }
  | { kind: 'nonlinear'; c: number; below: number; above: number; omega: number; arch: number }
  | { kind: 'student'; ar: number; df: number }
  | { kind: 'volatility'; ar: number; sd: number }
  | { kind: 'counts'; survival: number; arrivals: number }
  | { kind: 'garch'; arch: number; carry: number }
  /** A binary series whose spells have Pareto lengths, so that β(a) falls like a^(1 − tail). */
  | { kind: 'renewal'; tail: number }
  | { kind: 'rule'; name: string };

export type KnownProcess = Process & { name: string; beta: number[] };

export function randomSource(seed: number) {
  // Neighbouring seeds of a linear congruential generator give related streams, so they are scattered.
  const uniform = randomLcg(Math.abs(Math.sin(seed + 0.5) * 1e4) % 1);
  return { uniform, normal: randomNormal.source(uniform)() };
}

function stepper(process: Process, seed: number): () => number {
  const { uniform, normal } = randomSource(seed);
  let [x, state] = [0, 0];
  const move = (transition: number[][]) => {
    let left = uniform();
    state = Math.max(
      transition[state].findIndex((probability) => (left -= probability) < 0),
      0,
    );
    return state;
  };
  switch (process.kind) {
    case 'arma': {
      const [values, shocks] = [process.ar.map(() => 0), process.ma.map(() => 0)];
      const push = (history: number[], value: number) => {
        history.unshift(value);
        history.pop();
      };
      return () => {
        const shock = normal();
        x = process.ar.reduce((sum, weight, i) => sum + weight * values[i], shock);
        x = process.ma.reduce((sum, weight, i) => sum + weight * shocks[i], x);
        push(values, x);
        push(shocks, shock);
        return process.output ? Math.exp(x) : x;
      };
    }
    case 'chain':
      return () => (process.emit ? process.emit[move(process.transition)] : move(process.transition));
    case 'hidden':
      return () => process.mean[move(process.transition)] + process.sd[state] * normal();
    case 'nonlinear': {
      const { c, below, above, omega, arch } = process;
      return () => (x = c + (x < 0 ? below : above) * x + Math.sqrt(omega + arch * x * x) * normal());
    }
    case 'student': {
      const chi = () => Math.hypot(...Array.from({ length: process.df }, normal));
      return () => (x = process.ar * x + (normal() * Math.sqrt(process.df)) / chi());
    }
    case 'volatility':
      return () => Math.exp((x = process.ar * x + process.sd * normal())) * normal();
    case 'counts': {
      const [binomial, arrivals] = [
        randomBinomial.source(uniform),
        randomPoisson.source(uniform)(process.arrivals),
      ];
      return () => (x = (x && binomial(x, process.survival)()) + arrivals());
    }
    case 'garch':
      return () => (x = Math.sqrt((state = 0.05 + process.arch * x * x + process.carry * state)) * normal());
    case 'rule':
      return rules[process.name]({ uniform, normal });
    case 'renewal':
      return () => {
        if (state-- > 0) return x;
        state = Math.floor((1 - uniform()) ** (-1 / process.tail)) - 1;
        return (x = uniform() < 0.5 ? 0 : 1);
      };
  }
}

export function simulate(process: Process, n: number, seed: number, burnIn = 2000): Float64Array {
  const next = stepper(process, seed);
  for (let i = 0; i < burnIn; i++) next();
  return Float64Array.from({ length: n }, next);
}

export const autoregression = (...ar: number[]): Process => ({ kind: 'arma', ar, ma: [] });

/** An AR(1) path with variance 1. */
export const unitAr = (rho: number, n: number, seed: number) =>
  simulate(autoregression(rho), n, seed).map((x) => x * Math.sqrt(1 - rho * rho));

/** ARFIMA(0, d, 0), as a sum of autoregressions whose poles are spread so that the spectrum is ω^(−2d). */
export function fractionalNoise(d: number, n: number, seed: number): Float64Array {
  const burnIn = n;
  const x = simulate(autoregression(), n + burnIn, seed);
  // Each pole and zero pair makes the slope −2 for a share d of an octave, and 0 for the rest.
  for (let rate = 4; rate > 0.2 / n; rate /= 2) {
    const [zero, pole] = [Math.exp(-rate), Math.exp(-rate * 2 ** -d)];
    let [input, output] = [0, 0];
    for (let t = 0; t < x.length; t++) {
      output = pole * output + x[t] - zero * input;
      input = x[t];
      x[t] = output;
    }
  }
  return x.slice(burnIn);
}
