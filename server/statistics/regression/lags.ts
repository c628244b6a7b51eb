import { leastIndex, range } from 'd3-array';
import { fullAutoregression } from '../mixing/gaussian/autoregressions';
import { correlogram } from '../mixing/gaussian/correlogram';
import { standardised } from '../numerics/summary';
import { countPresent, longestRun, type Series } from '../series/series';
import { spreadRows } from './design';

const MOST_LAGS = 30;

/** The order of the best autoregression by Schwarz's criterion. */
export function defaultLags(series: Series): number {
  const n = countPresent(series);
  const present =
    n < series.values.length ? Uint8Array.from(series.values, (value) => Number(!Number.isNaN(value))) : null;
  const { ar } = fullAutoregression(
    correlogram({ values: standardised(series.values), present, runs: series.runs, n }),
  );
  return Math.max(1, Math.min(MOST_LAGS, ar.length));
}

/** Enough lags for a week of quarter-hours or two years of days, seen at least `cycles` times. */
const SEASON = { lags: 750, cycles: 5, rows: 1500 };
/** An older value must beat the last one by a tenth, and by more than the best of many lags does by chance. */
const GAIN = { least: 0.1, standardErrors: 4 };

/** The lag of the seasonal naive forecast: one beyond the horizon whose value is clearly nearer than the last known. */
export function seasonalLag({ values, runs }: Series, horizon: number): number | null {
  const { start, end } = longestRun(runs);
  const last = Math.min(horizon + SEASON.lags, Math.floor((end - start) / SEASON.cycles));
  if (last <= horizon) return null;
  const eligible = runs.map((run) => ({ start: run.start + last, end: run.end }));
  const positions = spreadRows(
    eligible.filter((span) => span.start < span.end),
    SEASON.rows,
  );
  const errors = range(horizon, last + 1).map((lag) => {
    let absolute = 0;
    let squared = 0;
    let count = 0;
    for (const t of positions) {
      const error = Math.abs(values[t] - values[t - lag]);
      if (error !== error) continue;
      absolute += error;
      squared += error * error;
      count++;
    }
    return { absolute: absolute / count, squared: squared / count };
  });
  const best = leastIndex(errors, ({ squared }) => squared) ?? -1;
  // The gain is judged on absolute errors, which a few spikes cannot decide.
  const needed = Math.max(GAIN.least, GAIN.standardErrors / Math.sqrt(positions.length));
  return best > 0 && errors[best].absolute < (1 - needed) * errors[0].absolute ? horizon + best : null;
}
