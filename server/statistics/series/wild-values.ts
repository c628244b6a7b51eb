import { summarise } from '../numerics/summary';
import { withHolesAt } from './holes';

/** More than this are a heavy tail, not accidents. */
const MOST_WILD = 10;
const ROWS_A_WILD_VALUE = 20;
/** A wild value is this many times as far from the centre as any ordinary one... */
const APART = 2.5;
/** ...and its square alone is this share of all the others' together. */
const SWAMPING = 0.1;

function farthest(values: Float64Array, centre: number, count: number): number[] {
  const positions: number[] = [];
  const distance = (t: number): number => Math.abs(values[t] - centre);
  for (let t = 0, least = -1; t < values.length; t++) {
    if (!(Math.abs(values[t] - centre) > least)) continue;
    positions.splice(positions.findLastIndex((other) => distance(other) >= distance(t)) + 1, 0, t);
    if (positions.length > count) positions.pop();
    if (positions.length === count) least = distance(positions[count - 1]);
  }
  return positions;
}

/** The positions of the few values, wildest first, that stand far from all the rest and swamp their variance. */
export function wildValues(
  values: Float64Array,
  { count, mean, sd, min, max } = summarise(values),
): number[] {
  const most = Math.min(MOST_WILD, Math.floor(count / ROWS_A_WILD_VALUE));
  const largestShare = (Math.max(max - mean, mean - min) / sd) ** 2 / count;
  if (most === 0 || !(largestShare > SWAMPING / (1 + SWAMPING * most))) return [];

  const candidates = farthest(values, mean, most);
  const rest = summarise(withHolesAt(values, candidates));
  // Where all else is one value, these are the events that the series records.
  if (rest.sd === 0) return [];
  const ranked = farthest(values, rest.mean, most + 1);
  const scores = ranked.map((t) => Math.abs(values[t] - rest.mean) / rest.sd);
  const last = scores.findLastIndex(
    (score, k) => score > APART * scores[k + 1] && score ** 2 > SWAMPING * count,
  );
  return ranked.slice(0, last + 1);
}
