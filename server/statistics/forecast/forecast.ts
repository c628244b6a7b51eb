import { median } from 'd3-array';
import { DataError } from '../data-error';
import { extentOf } from '../numerics/survey';
import { checkInputCount } from '../regression/inputs';
import { type Accuracy, meanAbsoluteError, newTally } from './accuracy';
import { hardestPeriod, meanForecasts, naiveForecasts } from './baselines';
import { cyclesOf } from './cycles';
import { forecastOne, type Path, type Share } from './one-series';
import { commonTo, meanShares, sampleOf, SAMPLES } from './panel';
import { FEWEST_VALUES, foldDepths } from './rolling-origins';
import { type Subject, subjectOf } from './subject';
import type { Cycle, History, Request } from './task';

export interface Forecasts {
  /** In the order given. Null for a series with too few values. */
  paths: (Path | null)[];
  cycles: Cycle[];
  /** The members of the average, the heaviest first. */
  shares: Share[];
  /** How many values were used, and from how many of them a held-out forecast was made. */
  rows: number;
  origins: number;
  /** For a series of the usual length: how many values each fold trains on, and last all of them. */
  trainingRows: number[];
  accuracy: Accuracy;
  lastValue: Accuracy;
  mean: Accuracy;
  seasonalNaive: (Accuracy & { period: number }) | null;
}

/** Three years of hours. Older rows add time and little else. */
export const MOST_ROWS = 30_000;
export const MOST_STEPS = 5000;
const MOST_FORECASTS = 1_000_000;

/** The latest rows, from the first value among them. */
function latestOf({ values, known, times }: History): History {
  const from = Math.max(0, values.length - MOST_ROWS);
  const start = from + Math.max(0, values.subarray(from).findIndex(Number.isFinite));
  return {
    values: values.subarray(start),
    known: known.map((input) => input.subarray(start)),
    times: times && times.subarray(start),
  };
}

const countOf = ({ values }: History): number => extentOf(values).count;

function check(usable: History[], { steps, log, inputLags = 0 }: Request): void {
  if (usable.length === 0)
    throw new DataError(`A forecast needs at least ${FEWEST_VALUES} values of a series.`);
  if (usable.length * steps > MOST_FORECASTS)
    throw new DataError(
      `${usable.length} series by ${steps} steps is over the limit of a million forecasts.`,
      'steps',
    );
  checkInputCount(usable[0].known.length * (inputLags + 1), 'inputLags');
  if (log && usable.some(({ values }) => extentOf(values).min <= 0))
    throw new DataError('Logs need positive values, and some of these are not.', 'transforms');
}

/**
 * Forecasts each series by an average of ridge regressions, weighted by their errors on its latest rows. Each history
 * ends with a value.
 */
export function forecastAll(given: History[], request: Request): Forecasts {
  const histories = given.map(latestOf);
  const usable = histories.filter((history) => countOf(history) >= FEWEST_VALUES);
  check(usable, request);
  const { steps, progress } = request;
  const length = Math.ceil(median(usable, countOf)!);
  const cycles = cyclesOf(sampleOf(usable, SAMPLES.cycles, length), request.periods);
  const task = { ...request, cycles };
  const period = cycles.find(({ lag }) => lag)?.lag ?? 1;
  // No series is validated further back than the shared models' training stops, so they never saw its held-out times.
  const depthsFor = (count: number): number[] => foldDepths(Math.min(count, length), steps, period);
  const subjectFor = (history: History): Subject => subjectOf(history, depthsFor(countOf(history)), task);
  const isTestable = ({ outcomes }: Subject): boolean => outcomes.some((outcome) => !Number.isNaN(outcome));

  const sample = sampleOf(usable, SAMPLES.sharedModels, length).map(subjectFor).filter(isTestable);
  if (sample.length === 0)
    throw new DataError(
      'The latest values lie further apart than the steps ahead, so no forecast can be tested.',
      'steps',
    );
  const pilot = sampleOf(sample, SAMPLES.pilot, length);
  const common = commonTo(sample, pilot, depthsFor(length), task);
  const seasonalPeriod = hardestPeriod(pilot, task);

  const tallies = {
    model: newTally(steps),
    lastValue: newTally(steps),
    mean: newTally(steps),
    seasonal: newTally(steps),
  };
  const shares: Share[][] = [];
  const counts = { rows: 0, origins: 0 };
  const paths = histories.map((history, k) => {
    progress?.(k / histories.length);
    const subject = countOf(history) >= FEWEST_VALUES && subjectFor(history);
    if (!subject || !isTestable(subject)) return null;
    const { path, forecasts, shares: own } = forecastOne(subject, common);
    const { values } = subject;
    const lag = period < values.length ? period : 1;
    const unit = meanAbsoluteError(values.subarray(0, -lag), values.subarray(lag)) || 1;
    tallies.model.add(forecasts, subject, unit);
    tallies.lastValue.add(naiveForecasts(subject, 1, steps), subject, unit);
    tallies.mean.add(meanForecasts(subject, steps), subject, unit);
    if (seasonalPeriod) tallies.seasonal.add(naiveForecasts(subject, seasonalPeriod, steps), subject, unit);
    shares.push(own);
    counts.rows += subject.present.length;
    counts.origins += subject.origins.length - 1;
    return path;
  });
  if (request.lags !== undefined && !shares.flat().some(({ member }) => typeof member !== 'string'))
    throw new DataError(
      `No model with ${request.lags} lags could be fitted to these rows. Use fewer.`,
      'lags',
    );
  return {
    paths,
    cycles,
    shares: meanShares(shares),
    ...counts,
    trainingRows: depthsFor(length).map((depth) => length - depth),
    accuracy: tallies.model.accuracy(),
    lastValue: tallies.lastValue.accuracy(),
    mean: tallies.mean.accuracy(),
    seasonalNaive: seasonalPeriod ? { ...tallies.seasonal.accuracy(), period: seasonalPeriod } : null,
  };
}
