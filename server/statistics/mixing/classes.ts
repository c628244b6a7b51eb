import { bisectLeft, range } from 'd3-array';
import { type Ranking, tieEnd } from '../numerics/ranks';
import { meanOf } from '../series/arithmetic';
import { type Coded, MISSING } from './coded';

export const CLASSES = 40;
/** Classes are equally wide in normal score, out to this score. */
const CLASS_RANGE = 3.2;

/** The rank at which each class ends, given the score of each rank. Tied values go to the class of their middle. */
export function classEnds(ranking: Ranking, scores: Float64Array): number[] {
  const { tied } = ranking;
  const cuts = range(1, CLASSES).map((k) => {
    const cut = bisectLeft(scores, CLASS_RANGE * ((2 * k) / CLASSES - 1));
    if (!tied[cut]) return cut;
    const start = tied.lastIndexOf(0, cut);
    const end = tieEnd(ranking, cut);
    return (start + end) >> 1 >= cut ? start : end;
  });
  return [...new Set([...cuts, scores.length])].filter((end) => end > 0);
}

/** The same, where each value is a class of its own. */
export function valueEnds(ranking: Ranking): number[] {
  const ends = [tieEnd(ranking, 0)];
  while (ends.at(-1)! < ranking.order.length) ends.push(tieEnd(ranking, ends.at(-1)!));
  return ends;
}

function mark(codes: Uint8Array, positions: Uint32Array, code: number): void {
  for (let i = 0; i < positions.length; i++) codes[positions[i]] = code;
}

/** Gives each of `length` positions the code of its class, and measures the classes. */
export function classified(
  length: number,
  { order }: Ranking,
  scores: Float64Array,
  ends: number[],
): Pick<Coded, 'codes' | 'centres' | 'shares'> {
  const codes = new Uint8Array(length).fill(MISSING);
  const classes = ends.map((end, code) => ({ start: code ? ends[code - 1] : 0, end }));
  classes.forEach(({ start, end }, code) => mark(codes, order.subarray(start, end), code));
  return {
    codes,
    centres: Float64Array.from(classes, ({ start, end }) => meanOf(scores.subarray(start, end))),
    shares: Float64Array.from(classes, ({ start, end }) => (end - start) / order.length),
  };
}
