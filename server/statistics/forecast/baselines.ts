import { least, sum } from 'd3-array';
import { zeros } from '../numerics/small-arrays';
import { meanAbsoluteError } from './accuracy';
import { latestInPhase, withHolesFilled } from './smoothers';
import type { Subject } from './subject';
import type { Task } from './task';

/** The value a period earlier, from each origin. With a period of 1, the last value. */
export function naiveForecasts({ values, origins }: Subject, period: number, steps: number): Float64Array {
  const filled = withHolesFilled(values, period);
  const forecasts = zeros(origins.length * steps);
  for (let k = 0; k < origins.length; k++)
    for (let step = 1; step <= steps; step++)
      forecasts[k * steps + step - 1] = filled[latestInPhase(origins[k], step, period)];
  return forecasts;
}

/** The mean of the values up to each origin. */
export function meanForecasts({ values, origins }: Subject, steps: number): Float64Array {
  const forecasts = zeros(origins.length * steps);
  for (let t = 0, k = 0, mean = 0, count = 0; k < origins.length; t++) {
    if (!Number.isNaN(values[t])) {
      count++;
      mean += (values[t] - mean) / count;
    }
    for (; origins[k] === t; k++) forecasts.fill(mean, k * steps, (k + 1) * steps);
  }
  return forecasts;
}

/** Of the cycles' periods, the one whose seasonal naive forecast is hardest to beat on these series. */
export function hardestPeriod(subjects: Subject[], { cycles, steps }: Task): number | null {
  // A series without errors to score counts for nothing, as `sum` skips NaN.
  const logError = (period: number): number =>
    sum(subjects, (subject) =>
      Math.log(
        meanAbsoluteError(naiveForecasts(subject, period, steps), subject.outcomes) + Number.MIN_VALUE,
      ),
    );
  const periods = cycles.map(({ period }) => Math.round(period));
  return (
    least(
      periods.filter((period) => subjects.some(({ folds }) => folds[0].end >= period)),
      logError,
    ) ?? null
  );
}
