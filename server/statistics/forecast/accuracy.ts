import { summarise } from '../numerics/summary';
import type { Subject } from './subject';

/** Of one forecaster's held-out errors, over all series. */
export interface Accuracy {
  rmse: number;
  /** Of the RMSE, from its spread over stretches of the held-out rows. */
  standardError: number;
  /** The mean absolute error, with each series counted in its own mean absolute change. */
  scaledError: number;
  /** As far as the held-out rows reach; NaN where holes leave a step without errors. */
  rmseByStep: number[];
  scaledErrorByStep: number[];
}

export interface Tally {
  /** `unit` is the series' mean absolute change. */
  add(forecasts: Float64Array, subject: Subject, unit: number): void;
  accuracy(): Accuracy;
}

export function meanAbsoluteError(forecasts: Float64Array, outcomes: Float64Array): number {
  let sum = 0;
  let count = 0;
  for (let i = 0; i < outcomes.length; i++) {
    if (Number.isNaN(outcomes[i] + forecasts[i])) continue;
    sum += Math.abs(outcomes[i] - forecasts[i]);
    count++;
  }
  return sum / count;
}

const STRETCHES = 6;

/** Sums and their counts in numbered cells. */
function means(cells: number): { add(cell: number, value: number): void; each(): number[]; all(): number } {
  const sums = new Float64Array(cells);
  const counts = new Float64Array(cells);
  const total = (values: Float64Array): number => values.reduce((sum, value) => sum + value);
  return {
    add(cell, value) {
      sums[cell] += value;
      counts[cell]++;
    },
    each: () =>
      Array.from(
        counts.subarray(0, counts.findLastIndex((count) => count > 0) + 1),
        (count, cell) => sums[cell] / count,
      ),
    all: () => total(sums) / total(counts),
  };
}

export function newTally(steps: number): Tally {
  const squares = means(steps);
  const scaled = means(steps);
  const stretches = means(STRETCHES);
  return {
    add(forecasts, { outcomes }, unit) {
      for (let i = 0; i < outcomes.length; i++) {
        const error = outcomes[i] - forecasts[i];
        if (Number.isNaN(error)) continue;
        squares.add(i % steps, error * error);
        scaled.add(i % steps, Math.abs(error) / unit);
        stretches.add(Math.floor((STRETCHES * i) / outcomes.length), error * error);
      }
    },
    accuracy() {
      const rmse = Math.sqrt(squares.all());
      const { sd, count } = summarise(Float64Array.from(stretches.each()));
      return {
        rmse,
        standardError: sd / Math.sqrt(count) / (2 * rmse) || 0,
        scaledError: scaled.all(),
        rmseByStep: squares.each().map(Math.sqrt),
        scaledErrorByStep: scaled.each(),
      };
    },
  };
}
