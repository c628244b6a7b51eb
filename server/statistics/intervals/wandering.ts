import { summarise } from '../numerics/summary';
import { centredByGroup } from '../series/panel';
import { groupSpans, type Series } from '../series/series';

/** `perhaps` cannot be told from a random walk, but an ordinary persistent series of this length often looks so. */
export type Wandering = 'no' | 'perhaps' | 'yes';

/** Near the 5% points of Dickey and Fuller's n(1 − ρ), about a mean and about a line. */
const WALK_SPANS = { level: 14, line: 24 };
/** The shortest time constants, in rows, that are taken for a walk's. Refusing an interval takes more than widening one. */
const WALK_MEMORY = { level: 125, line: 50 };
/** The decay is measured beyond this share of the series, past any fast noise on top of the walk... */
const FIRST_LAG = 1 / 200;
/** ...which may hold no more than this share of the variance. */
const MOST_NOISE = 0.4;

function halfSquaredChange({ values, runs }: Series, lag: number, unit: number): number {
  let total = 0;
  let pairs = 0;
  for (const { start, end } of runs) {
    for (let t = start + lag; t < end; t++) {
      const change = (values[t] - values[t - lag]) / unit;
      if (change !== change) continue;
      total += change * change;
      pairs++;
    }
  }
  return total / (2 * pairs);
}

/** A series' length, in rows and in time constants of its slow part. A random walk spans about 4, however long it is. */
function lengthOf(series: Series): { rows: number; spans: number } {
  const rows = series.values.length / groupSpans(series).length;
  // One series' level cancels in its changes and its spread.
  const centred = rows < series.values.length ? centredByGroup(series) : series.values;
  const { sd } = summarise(centred);
  const lag = Math.ceil(rows * FIRST_LAG);
  const [near, far] = [lag, 2 * lag].map(
    (each) => 1 - halfSquaredChange({ ...series, values: centred }, each, sd),
  );
  return {
    rows,
    spans: Math.min(near, far) > 1 - MOST_NOISE ? (rows * Math.log(near / far)) / lag : Infinity,
  };
}

/** Whether the series has no level to return to. A steady trend has none either. */
export function wanderingOf(series: Series): Wandering {
  const { rows, spans } = lengthOf(series);
  if (spans >= WALK_SPANS.level) return 'no';
  return spans < rows / WALK_MEMORY.level ? 'yes' : 'perhaps';
}

/** Whether the residuals of a line should be taken for a random walk. */
export function wandersAboutLine(residuals: Series): boolean {
  const { rows, spans } = lengthOf(residuals);
  return spans < Math.min(WALK_SPANS.line, rows / WALK_MEMORY.line);
}
