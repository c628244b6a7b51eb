import type { Span } from '../numerics/span';
import { CHUNK } from '../regression/spaces/dense-moments';
import { scattered } from './folds';
import type { Learner } from './learner';
import { fittedValues, type Rows } from './least-squares';
import { exponentialMeans, latestInPhase, trailingMeans } from './smoothers';

/** Read at the origin if the period is 1, and otherwise at the latest known position in phase with the target. */
interface Summary {
  values: Float64Array;
  period: number;
  /** A level counts from the base forecast; a change counts as it is. */
  isLevel: boolean;
}

/** Steps share a regression with those up to this many times as far ahead. */
const BAND_RATIO = 2.5;
const ROWS_A_BAND = { fewest: 400, most: 2500 };
const BASE_RATE = 0.4;
const LEVEL_RATES = [1, 0.15, 0.05, 0.015, 0.003];

function bandsOf(steps: number): Span[] {
  const bands: Span[] = [];
  for (let start = 1; start <= steps; start = bands.at(-1)!.end) {
    const end = Math.floor(start * BAND_RATIO);
    bands.push({ start, end: end > 0.75 * steps && start > 1 ? steps + 1 : Math.min(end, steps + 1) });
  }
  return bands;
}

/** What each value adds to the mean that ended a period before it. */
function surprises(values: Float64Array, means: Float64Array, period: number): Float64Array {
  const result = new Float64Array(values.length);
  for (let t = period; t < values.length; t++) result[t] = values[t] - means[t - period];
  return result;
}

/** The first is the base forecast, which the regression corrects. */
function summariesOf(values: Float64Array, periods: number[]): Summary[] {
  const level = (means: Float64Array, period = 1): Summary => ({ values: means, period, isLevel: true });
  const change = (changes: Float64Array): Summary => ({ values: changes, period: 1, isLevel: false });
  const [shortest] = periods;
  if (!shortest) {
    const changes = surprises(values, values, 1);
    return [
      ...[BASE_RATE, ...LEVEL_RATES].map((rate) => level(exponentialMeans(values, rate))),
      change(changes),
    ];
  }
  const profiles = periods.flatMap((period) =>
    (period === shortest ? [BASE_RATE, 1, 0.1] : [1, 0.3]).map((rate) =>
      level(exponentialMeans(values, rate, period), period),
    ),
  );
  const departures = profiles.flatMap((profile) => {
    const latest = surprises(values, profile.values, profile.period);
    return [latest, exponentialMeans(latest, 0.25), trailingMeans(latest, shortest)].map(change);
  });
  const cycleMeans = trailingMeans(values, shortest);
  return [...profiles, ...departures, level(values), level(cycleMeans)];
}

/** One row for each pair of an origin and a step. */
function rowsAt(
  [base, ...summaries]: Summary[],
  observed: Float64Array,
  origins: Int32Array,
  steps: Int32Array,
): Rows {
  const positions = new Map<number, Int32Array>();
  for (const { period } of [base, ...summaries]) {
    if (positions.has(period)) continue;
    positions.set(
      period,
      period === 1 ? origins : origins.map((origin, row) => latestInPhase(origin, steps[row], period)),
    );
  }
  const size = summaries.length;
  const basePositions = positions.get(base.period)!;
  return {
    count: origins.length,
    size,
    write(first, count, into) {
      const target = size * CHUNK;
      for (let row = 0; row < count; row++) into[target + row] = base.values[basePositions[first + row]];
      for (let j = 0; j < size; j++) {
        const { values, period, isLevel } = summaries[j];
        const at = positions.get(period)!;
        const column = j * CHUNK;
        for (let row = 0; row < count; row++) into[column + row] = values[at[first + row]];
        if (isLevel) for (let row = 0; row < count; row++) into[column + row] -= into[target + row];
      }
      for (let row = 0; row < count; row++)
        into[target + row] = observed[origins[first + row] + steps[first + row]] - into[target + row];
    },
  };
}

/** Pairs whose targets are spread evenly over the training rows, and whose steps are spread evenly over the band. */
function trainingPairs(observed: Float64Array, rows: Span, band: Span): [Int32Array, Int32Array] {
  const width = band.end - band.start;
  const length = Math.max(0, rows.end - rows.start);
  const wanted = Math.min(length * width, Math.max(length, ROWS_A_BAND.fewest), ROWS_A_BAND.most);
  const origins = new Int32Array(wanted);
  const steps = new Int32Array(wanted);
  let count = 0;
  for (let k = 0; k < wanted; k++) {
    const target = rows.start + Math.floor((k * length) / wanted);
    steps[count] = band.start + Math.floor(scattered(k) * width);
    origins[count] = target - steps[count];
    if (origins[count] >= rows.start && !Number.isNaN(observed[target] + observed[origins[count]])) count++;
  }
  return [origins.subarray(0, count), steps.subarray(0, count)];
}

/**
 * Regresses the value some steps ahead on exponential means of the past, of the level and of each point of a cycle,
 * at several speeds. Each band of steps has its own regression, so no forecast rests on another.
 */
export function direct(periods: number[], steps: number): Learner {
  const bands = bandsOf(steps);
  const warmUp = (periods.at(-1) ?? 0) + 1;
  return ({ values, observed, end }) => {
    const summaries = summariesOf(values, periods);
    const [base] = summaries;
    return {
      reach: periods.at(-1) ?? 1,
      training: () =>
        bands.map((band) =>
          rowsAt(summaries, observed, ...trainingPairs(observed, { start: warmUp, end }, band)),
        ),
      forecast(solutions, origins) {
        const forecasts = new Float64Array(origins.length * steps);
        bands.forEach((band, b) => {
          const width = band.end - band.start;
          const pairs = new Int32Array(origins.length * width);
          const from = pairs.map((_, row) => origins[Math.floor(row / width)]);
          const ahead = pairs.map((_, row) => band.start + (row % width));
          fittedValues(rowsAt(summaries, observed, from, ahead), solutions[b]).forEach((correction, row) => {
            const position = latestInPhase(from[row], ahead[row], base.period);
            forecasts[Math.floor(row / width) * steps + ahead[row] - 1] = base.values[position] + correction;
          });
        });
        return forecasts;
      },
    };
  };
}
