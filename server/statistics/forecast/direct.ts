import { asIntegers } from '../numerics/dense';
import { zeros } from '../numerics/small-arrays';
import type { Span } from '../numerics/span';
import { CHUNK, withDenseMoments } from '../regression/dense-moments';
import { scattered } from '../regression/design';
import type { Solution } from '../regression/space';
import type { Learner } from './learner';
import { latestInPhase } from './smoothers';
import { summariesOf, type Summary } from './summaries';
import { type SplitMoments, splitMoments } from './tuned-ridge';

/** Steps share a regression with those up to this many times as far ahead. */
const BAND_RATIO = 2.5;
const ROWS_A_BAND = { fewest: 400, most: 2500 };
/** A band that would end beyond this share of the steps takes the rest too. */
const LAST_BAND_FROM = 0.75;

function bandsOf(steps: number): Span[] {
  const bands: Span[] = [];
  for (let start = 1; start <= steps; start = bands.at(-1)!.end) {
    const end = Math.floor(start * BAND_RATIO);
    bands.push({
      start,
      end: end > LAST_BAND_FROM * steps && start > 1 ? steps + 1 : Math.min(end, steps + 1),
    });
  }
  return bands;
}

/** One training row for each origin, with the step that it forecasts. */
interface Pairs {
  origins: Int32Array;
  steps: Int32Array;
}

function writeInPhase({ origins, steps }: Pairs, period: number, into: Int32Array): void {
  if (period === 1) into.set(origins);
  else
    for (let row = 0; row < origins.length; row++)
      into[row] = latestInPhase(origins[row], steps[row], period);
}

/** The moments of each band's pairs. The summaries are copied into one table, and each column is gathered from it. */
function momentsAt(all: Summary[], observed: Float64Array, bands: Pairs[]): SplitMoments[] {
  const periods = [...new Set(all.map(({ period }) => period))];
  const rows = Math.max(...bands.map(({ origins }) => origins.length));
  const lengths = [(all.length + 1) * observed.length, rows, rows, rows, ...periods.map(() => rows)];
  return withDenseMoments(all.length - 1, lengths, (momentsOf, loops, [table, noLevels, bases, ...room]) => {
    const [targets, ...inPhase] = room.map(asIntegers);
    const sources = [
      ...all.map((summary) => ({ ...summary, positions: inPhase[periods.indexOf(summary.period)] })),
      { values: observed, isLevel: true, positions: targets },
    ];
    const [base, ...columns] = sources.map(({ values, isLevel, positions }, j) => {
      table.set(values, j * observed.length);
      const levels = (isLevel ? bases : noLevels).byteOffset;
      return { values: table.byteOffset + 8 * j * observed.length, positions: positions.byteOffset, levels };
    });
    const write = ([{ start, end }]: Span[], { byteOffset }: Float64Array): void =>
      columns.forEach(({ values, positions, levels }, j) =>
        loops.gatherLess(
          byteOffset + 8 * j * CHUNK,
          values,
          positions + 4 * start,
          levels + 8 * start,
          end - start,
        ),
      );
    return bands.map((pairs) => {
      const { origins, steps } = pairs;
      periods.forEach((period, k) => writeInPhase(pairs, period, inPhase[k]));
      for (let row = 0; row < origins.length; row++) targets[row] = origins[row] + steps[row];
      loops.gatherLess(bases.byteOffset, base.values, base.positions, noLevels.byteOffset, origins.length);
      return splitMoments([{ start: 0, end: origins.length }], (spans) => momentsOf(spans, write));
    });
  });
}

/** Writes the band's steps of the forecasts from each origin. */
function forecastBand(
  summaries: Summary[],
  { weights, free }: Solution,
  origins: Int32Array,
  band: Span,
  into: Float64Array,
): void {
  const steps = into.length / origins.length;
  for (let k = 0; k < origins.length; k++) {
    for (let step = band.start; step < band.end; step++) {
      const base = summaries[0].values[latestInPhase(origins[k], step, summaries[0].period)];
      let value = base + free[0];
      for (let j = 0; j < weights.length; j++) {
        const { values, period, isLevel } = summaries[j + 1];
        const position = period === 1 ? origins[k] : latestInPhase(origins[k], step, period);
        value += weights[j] * (values[position] - (isLevel ? base : 0));
      }
      into[k * steps + step - 1] = value;
    }
  }
}

/** Pairs whose targets are spread evenly over the training rows, and whose steps are spread evenly over the band. */
function trainingPairs(observed: Float64Array, rows: Span, band: Span): Pairs {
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
  return { origins: origins.subarray(0, count), steps: steps.subarray(0, count) };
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
    return {
      reach: periods.at(-1) ?? 1,
      moments() {
        const pairs = bands.map((band) => trainingPairs(observed, { start: warmUp, end }, band));
        return momentsAt(summaries, observed, pairs);
      },
      forecast(solutions, origins) {
        const forecasts = zeros(origins.length * steps);
        bands.forEach((band, b) => forecastBand(summaries, solutions[b], origins, band, forecasts));
        return forecasts;
      },
    };
  };
}
