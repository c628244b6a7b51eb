import { type Signals, withSignals } from '../../numerics/signals';
import { type Coded, excerpt } from '../coded';
import { type Curve, firstLagWhere } from '../curve';
import { type Count, counterOf, MOST_PAIRS, standsOut } from './counter';
import {
  averagingSpan,
  type Feature,
  linearOnly,
  MOST_SUMMARIES,
  SCREENING_ROWS,
  type Side,
  sidesOf,
  signalOf,
  withFactors,
} from './features';
import { markPairs, tooBroken } from './pairs';
import { selectFeatures } from './select-features';

/** With fewer neighbouring pairs, the sixteen blocks are too short to count in. */
const FEWEST_PAIRS = 96;
/** A second count takes this many rows times features squared, up to so many rows, if they are so many times the first's. */
const RECOUNT = { work: 2 ** 25, mostRows: 2 ** 18, leastGain: 1.5 };
/** The lags 1, 2, 3, 5, 8 and so on are close enough to interpolate between. */
const LAG_GROWTH = 1.6;
/** Further lags leave too few separate stretches of the series. */
const LAGS_IN_SERIES = 8;
/** A model's memory is the lag at which its β falls below this. */
const FADED_BETA = 0.05;

/** What counting found, from lag 1 until it faded. */
export interface Counts {
  counts: Count[];
  /** Both sides have a feature that predicts the other beyond chance. */
  significant: boolean;
  /** The share of rows that have a next row. Features lose information at each hole and break. */
  unbroken: number;
  twoValued: boolean;
  /** Counts again on more of a long series, or gives the same counts. */
  onMoreRows(): Count[];
}

function countLags(signals: Signals, coded: Coded, sides: Side[], features: Feature[][]): Count[] {
  const countAt = counterOf(
    signals,
    coded,
    sides.map((side, i) => features[i].map((feature) => signalOf(side, feature))),
  );
  const counts: Count[] = [];
  for (let lag = 1; lag <= coded.n / LAGS_IN_SERIES; lag = Math.round(LAG_GROWTH * lag)) {
    const count = countAt(lag);
    if (!count) break;
    counts.push(count);
    if (!standsOut(count)) break;
  }
  return counts;
}

/**
 * β with no model: learn where to look, then count. Null where there is too little to count in, and where nothing
 * predicts anything, unless a model has a `claim` that needs judging. A `gaussian` series is searched only for linear links.
 */
export function countDependence(whole: Coded, claim: Curve | null, gaussian = false): Counts | null {
  const rows = excerpt(whole, SCREENING_ROWS);
  if (rows.codes.length > RECOUNT.mostRows) return null;
  const memory = claim ? firstLagWhere((lag) => claim.at(lag) < FADED_BETA, rows.n) : 0;
  const span = averagingSpan(rows.n, memory);
  const withSides = <T>(coded: Coded, work: (signals: Signals, sides: Side[]) => T): T =>
    withSignals(coded.codes.length, MOST_SUMMARIES + 2 * MOST_PAIRS, (signals) => {
      const sides = sidesOf(signals, coded, span);
      return work(signals, gaussian ? sides.map(linearOnly) : sides);
    });
  return withSides(rows, (signals, sides) => {
    const weights = signals.create();
    const neighbours = { weight: weights.byteOffset, count: markPairs(rows, 1, weights) };
    const unbroken = neighbours.count / rows.n;
    if (neighbours.count < FEWEST_PAIRS || tooBroken(weights, unbroken)) return null;
    const past = selectFeatures(signals, sides[0], sides[1], neighbours);
    if (!past.significant && !claim) return null;
    const future = selectFeatures(signals, sides[1], sides[0], neighbours);
    const features = [withFactors(sides[0], past.features), withFactors(sides[1], future.features)];
    const counts = countLags(signals, rows, sides, features);
    const affordable = Math.min(
      RECOUNT.mostRows,
      RECOUNT.work / (past.features.length * future.features.length),
    );
    const onMoreRows = (): Count[] => {
      const more = excerpt(whole, affordable);
      if (more.n < RECOUNT.leastGain * rows.n || more.codes.length > 2 * RECOUNT.mostRows) return counts;
      return withSides(more, (longer, longerSides) => countLags(longer, more, longerSides, features));
    };
    const significant = past.significant && future.significant;
    return { counts, significant, unbroken, twoValued: whole.shares.length === 2, onMoreRows };
  });
}
