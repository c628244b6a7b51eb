// An ensemble sampler's flat chain holds its walkers in turn, with no column to say so.
import { range } from 'd3-array';
import type { Note } from '../../contract/reports/notes';
import type { Column } from '../table';
import type { Groups } from './labels';

/** Ensembles are split in halves, so their size is even. Below this size, a lag is as likely as a walker. */
const WALKERS = { fewest: 8, most: 2048 };
const FEWEST_STEPS = 10;
const ROWS_JUDGED = 20_000;
const COLUMNS_JUDGED = 4;
/** The lags at which a season is likelier, so that walkers are only offered. */
const SEASONS = [12, 24, 48, 52, 96, 144, 168, 288, 336, 360];
/**
 * Bounds on ratios of mean squared differences. A round apart, rows are much closer than neighbours are
 * (a correlation of a quarter); other short lags are all alike; and two rounds apart they are further again,
 * which they would not be in a fixed pattern.
 */
const VARIOGRAM = { round: 0.75, flat: 0.85, twoRounds: 1.15 };
/** Fewer pairs than this make those ratios too noisy. */
const FEWEST_PAIRS = 500;

function meanSquaredDifference(values: Float64Array, lag: number): number {
  let total = 0;
  for (let row = lag; row < values.length; row++) total += (values[row] - values[row - lag]) ** 2;
  return total / (values.length - lag);
}

function interleaves(values: Float64Array, walkers: number): boolean {
  if (values.length < 2 * walkers + FEWEST_PAIRS) return false;
  const at = (lag: number): number => meanSquaredDifference(values, lag);
  const round = at(walkers);
  if (!(round < VARIOGRAM.round * at(1))) return false;
  const others = [1, 2, 3, walkers / 2, walkers - 1, walkers + 1].map(at);
  const least = Math.min(...others);
  return (
    round < VARIOGRAM.round * least &&
    least > VARIOGRAM.flat * Math.max(...others) &&
    at(2 * walkers) > VARIOGRAM.twoRounds * round
  );
}

/** How many walkers take turns in all of these columns, if any do. */
function countWalkers(columns: Column[], rows: number): number | undefined {
  const judged = columns.slice(0, COLUMNS_JUDGED).map(({ values }) => values.subarray(0, ROWS_JUDGED));
  if (judged.length === 0) return undefined;
  return range(WALKERS.fewest, Math.min(WALKERS.most, rows / FEWEST_STEPS) + 1, 2).find(
    (walkers) => rows % walkers === 0 && judged.every((values) => interleaves(values, walkers)),
  );
}

export const inTurns = (rows: number, walkers: number): Groups => ({
  columns: [],
  of: new Int32Array(rows).map((_, row) => row % walkers),
  names: range(walkers).map((walker) => `walker ${walker + 1}`),
  walkers: true,
});

/** `columns` are the measurements of a table that has no time and no groups. */
export function findWalkers(columns: Column[], rows: number): { groups?: Groups; notes: Note[] } {
  const walkers = countWalkers(columns, rows);
  if (walkers === undefined) return { notes: [] };
  if (!SEASONS.includes(walkers)) return { groups: inTurns(rows, walkers), notes: [] };
  const message = `Each row resembles only the rows a multiple of ${walkers} away: a season, or ${walkers} walkers of a sampler in turn. They were read as one series.`;
  return { notes: [{ message, choices: [{ label: `Read ${walkers} walkers`, options: { walkers } }] }] };
}
