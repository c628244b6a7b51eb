import { bisectLeft, greatest, range, shuffler } from 'd3-array';
import { dot } from '../../numerics/dense';
import { seededUniform } from '../../numerics/random';
import type { Span } from '../../numerics/span';
import { fullAutoregression } from './autoregressions';
import { burgCorrelations, type Centred } from './burg';
import { fillGaps, type Gappy } from './fill-gaps';

/** A longer gap ends a stretch, unless the column is that sparse throughout. */
const LONGEST_FILLED = 64;
/** Stretches shorter than this on average have so many ends that they are joined by simulated rows. */
const JOIN_BELOW = 400;
const MOST_ROUNDS = 10;
/** Of a series longer than `from`, all rounds of filling but the last few work on the first `positions`. */
const WARM_UP = { positions: 2 ** 16, wholeRounds: 2, from: 2 ** 17 };
/** In missing values times the order squared. */
const WORK = 2e7;
const MOST_ORDER = 30;
/** Filling ends when all but this share of the first guess has worn off. */
const LEFT_OF_GUESS = 0.02;
/** A correlation between rows further apart than 1 counts at this many standard errors, as its root would blow noise up. */
const CLEAR_ERRORS = 3;
const HIGHEST_GUESS = 0.9999;

const longestGap = ({ values, n }: Centred): number =>
  Math.floor(Math.max(LONGEST_FILLED, (1.5 * values.length) / n));

/** The stretches that start and end with a value, and hold no long gap. */
function stretchesOf(centred: Centred): Span[] {
  const { present, runs } = centred;
  if (!present) return runs;
  const longest = longestGap(centred);
  const stretches: Span[] = [];
  for (const { start, end } of runs) {
    let open: Span | undefined;
    for (let t = start; t < end; t++) {
      if (!present[t]) continue;
      if (open && t - open.end <= longest) open.end = t + 1;
      else {
        open = { start: t, end: t + 1 };
        stretches.push(open);
      }
    }
  }
  return stretches;
}

/** A first guess of the lag-1 correlation, from the nearest neighbours there are, and how many lie right next to each other. */
function nearestCorrelation(centred: Centred, stretches: Span[]): { rho: number; adjacent: number } {
  const { values, present } = centred;
  const [counts, products, squares] = range(3).map(() => new Float64Array(longestGap(centred) + 2));
  for (const { start, end } of stretches) {
    for (let t = start + 1, before = start; t < end; t++) {
      if (present && !present[t]) continue;
      counts[t - before]++;
      products[t - before] += 2 * values[t] * values[before];
      squares[t - before] += values[t] ** 2 + values[before] ** 2;
      before = t;
    }
  }
  const distance = greatest(range(1, counts.length), (each) => counts[each] / each)!;
  const rho = squares[distance] > 0 ? products[distance] / squares[distance] : 0;
  const clear = distance === 1 || rho > CLEAR_ERRORS / Math.sqrt(counts[distance]);
  return {
    rho: clear ? Math.max(-HIGHEST_GUESS, Math.min(HIGHEST_GUESS, rho)) ** (1 / distance) : 0,
    adjacent: counts[1],
  };
}

function layOut({ values, present }: Centred, stretches: Span[], bridge: number): Gappy {
  const length = stretches.reduce((sum, { start, end }) => sum + end - start + bridge, -bridge);
  const gappy: Gappy = {
    values: new Float64Array(length),
    runs: bridge ? [{ start: 0, end: length }] : [],
    gaps: [],
  };
  let at = 0;
  for (const { start, end } of stretches) {
    const joined = at ? at + bridge : 0;
    for (; at < joined; at++) gappy.gaps.push(at);
    gappy.values.set(values.subarray(start, end), at);
    if (!bridge) gappy.runs.push({ start: at, end: at + end - start });
    if (present) for (let t = start; t < end; t++) if (!present[t]) gappy.gaps.push(at + t - start);
    at += end - start;
  }
  return gappy;
}

function startOf({ values, runs, gaps }: Gappy, end: number): Gappy {
  return {
    values: values.subarray(0, end),
    runs: runs
      .filter(({ start }) => start < end)
      .map((run) => ({ start: run.start, end: Math.min(run.end, end) })),
    gaps: gaps.slice(0, bisectLeft(gaps, end)),
  };
}

/** Stochastic EM: draws the missing values under an autoregression, fits it anew, and so on. */
function fillByEm(whole: Gappy, guess: number, variance: number, pairs: number): void {
  const { values, gaps } = whole;
  const maxOrder = Math.max(1, Math.min(MOST_ORDER, Math.floor(Math.sqrt(WORK / gaps.length))));
  // Each round closes the share of the distance that the real rows make up.
  const rounds = Math.min(
    MOST_ROUNDS,
    Math.ceil(Math.log(LEFT_OF_GUESS) / Math.log(gaps.length / values.length)),
  );
  const warmUp = values.length > WARM_UP.from ? startOf(whole, WARM_UP.positions) : whole;
  let model = { ar: [guess], unexplained: 1 - guess * guess };
  for (let round = 0; round <= rounds; round++) {
    const part = round + WARM_UP.wholeRounds > rounds ? whole : warmUp;
    fillGaps(part, model.ar, Math.sqrt(variance * model.unexplained), round + 1);
    if (round === rounds) break;
    const n = Math.max(2, (pairs * part.values.length) / values.length);
    model = fullAutoregression({ correlations: burgCorrelations(part, 2 * maxOrder), n });
  }
}

/**
 * Correlations taken from whichever pairs are present need not belong to any process, and a model fitted to
 * them chases the inconsistency. So the gaps are filled in. Short runs
 * are joined in random order, so that nothing real crosses a break. `n` is how many rows' worth of pairs are real.
 */
export function completed(centred: Centred): { values: Float64Array; runs: Span[]; n: number } {
  const stretches = stretchesOf(centred);
  const joins = stretches.length > 2 && centred.n < JOIN_BELOW * stretches.length;
  if (!centred.present && !joins) return { ...centred, n: centred.n - stretches.length };
  const { rho, adjacent } = nearestCorrelation(centred, stretches);
  const n = (adjacent + centred.n - stretches.length) / 2;
  const memory = Math.ceil(2 + 3 / (1 - Math.abs(rho)));
  const bridge = joins ? Math.min(LONGEST_FILLED, memory, Math.ceil((2 * centred.n) / stretches.length)) : 0;
  const gappy = layOut(centred, joins ? shuffler(seededUniform(3))([...stretches]) : stretches, bridge);
  const { values, runs, gaps } = gappy;
  if (gaps.length > 0) fillByEm(gappy, rho, dot(centred.values, centred.values) / centred.n, n);
  return { values, runs, n };
}
