import { mean, quantileSorted, range, sum } from 'd3-array';
import { type Design, rowsOf, scattered, spreadRows } from './design';
import { predictAll, type Predictor, predictorOf } from './predictor';
import type { Fit } from './select';

/** In rows times inputs squared, which is what shuffling each input in turn costs. */
const SHUFFLING = { work: 5e5, fewestRows: 300, mostRows: 4000 };
const EFFECT = { points: 25, rows: 80, tail: 0.02 };

const squaredError = (predictor: Predictor, { inputs, target }: Design): number =>
  sum(predictAll(predictor, inputs), (value, row) => (value - target[row]) ** 2);

/**
 * Permutation importance (Breiman, 2001): the share by which the held-out RMSE grows when an input is replaced by
 * its values at far-away rows. Inputs that stand in for each other share their importance or both claim it.
 */
export function importances({ problem, validation }: Fit): number[] {
  const { design, plan, tick } = problem;
  const size = design.inputs.length;
  const rows = Math.max(SHUFFLING.fewestRows, Math.min(SHUFFLING.mostRows, SHUFFLING.work / size ** 2));
  const folds = validation.folds.map(({ map, path, test }) => {
    const tested = spreadRows(test, Math.ceil(rows / validation.folds.length));
    const donors = tested.map((row) => Math.floor(scattered(row) * plan.rows));
    return {
      predictor: predictorOf(map, path.solve(validation.best.lambda)!, problem),
      sample: rowsOf(design, tested),
      shuffled: rowsOf(design, donors).inputs,
    };
  });
  const intact = sum(folds, ({ predictor, sample }) => squaredError(predictor, sample));
  return range(size).map((j) => {
    tick();
    const error = sum(folds, ({ predictor, sample, shuffled }) =>
      squaredError(predictor, { ...sample, inputs: sample.inputs.with(j, shuffled[j]) }),
    );
    return Math.max(0, Math.sqrt(error / Math.max(intact, Number.EPSILON * error)) - 1) || 0;
  });
}

/** Partial dependence (Friedman, 2001): the mean prediction when one input is set to each value of a grid. */
export function partialDependence({ problem, predictor }: Fit, input: number): { x: number[]; y: number[] } {
  const { design, plan } = problem;
  const all = [{ start: 0, end: plan.rows }];
  const sorted = spreadRows(all, SHUFFLING.mostRows)
    .map((row) => design.inputs[input][row])
    .sort((a, b) => a - b);
  const levels = range(EFFECT.points).map(
    (k) => EFFECT.tail + ((1 - 2 * EFFECT.tail) * k) / (EFFECT.points - 1),
  );
  const x = [...new Set(levels.map((level) => quantileSorted(sorted, level)!))];
  const { inputs } = rowsOf(design, spreadRows(all, EFFECT.rows));
  const setTo = (value: number): Float64Array[] =>
    inputs.with(
      input,
      inputs[input].map(() => value),
    );
  return { x, y: x.map((value) => mean(predictAll(predictor, setTo(value)))!) };
}
