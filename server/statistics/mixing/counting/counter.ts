import { deviation, range, sum } from 'd3-array';
import { type Dense, stacked, whitening } from '../../numerics/matrix';
import { seededUniform } from '../../numerics/random';
import { shifted, type Signal, type Signals } from '../../numerics/signals';
import { cutEvenly, type Span } from '../../numerics/span';
import type { Coded } from '../coded';
import { type CanonicalPairs, canonicalPairs } from './canonical';
import { bestBin, BINS, type Exceedances, excessAt, pooled, scoreOf } from './exceedances';
import { markPairs } from './pairs';

/**
 * How much more often a score of past and future passes a threshold for real pairs than for shuffled ones.
 * No score can make that exceed β, but by chance.
 */
export interface Count {
  lag: number;
  /** On rows that the score and threshold were not learnt from. */
  heldOut: number;
  /** On the rows that they were learnt from, which flatters. */
  inSample: number;
  standardError: number;
}

/** A held-out count is a finding at this many standard errors. */
const FOUND_ERRORS = 2;

export const standsOut = ({ heldOut, standardError }: Count): boolean =>
  heldOut > FOUND_ERRORS * standardError;

/** Blocks are dealt to the folds in turn, and their scatter gives the standard error. */
const FOLDS = 4;
const BLOCKS = 16;
/** Real pairs are compared with about this many shuffled ones, within these multiples of their own number. */
const SHUFFLED = { pairs: 8192, least: 2, most: 8 };
/** Of canonical variates in a score. */
export const MOST_PAIRS = 32;
/** A lag is counted only if this share of the rows have a partner. */
const LEAST_PAIRED = 1 / 4;
/** A canonical pair joins the score at this many standard errors. */
const PAIR_ERRORS = 2;
/** In rows' worth of unrelated noise, added to each feature's variance. The least is for single precision. */
const RIDGE = { rows: 5, least: 2e-4 };

const ofFold = <T>(blocks: T[], fold: number): T[] => blocks.filter((_, block) => block % FOLDS === fold);

/** Each four rows are given four from another block of their fold, which are far away and held out with them. */
function shuffledPartners(signals: Signals, blocks: Span[]): Int32Array {
  const each = Math.max(SHUFFLED.least, Math.min(SHUFFLED.most, Math.ceil(SHUFFLED.pairs / signals.length)));
  const uniform = seededUniform(1);
  const partners = signals.createPartners(each);
  blocks.forEach(({ start, end }, block) => {
    for (let entry = (each * start) / 4; entry < (each * end) / 4; entry++) {
      const away = FOLDS * (1 + Math.floor(uniform() * (BLOCKS / FOLDS - 1)));
      const other = blocks[(block + away) % BLOCKS];
      partners[entry] = other.start + Math.floor(uniform() * (other.end - other.start - 3));
    }
  });
  return partners;
}

/** Mean products of two lists of signals over the weighted rows: without each fold in turn, and then over all. */
function momentsWithout(
  signals: Signals,
  [a, b]: Signal[][],
  weight: Signal,
  blocks: Span[],
): { mean: Dense; rows: number }[] {
  const folds = range(FOLDS).map((fold) => {
    const own = ofFold(blocks, fold);
    const [[rows]] = signals.products([weight], [weight], weight, own);
    return { sums: stacked(signals.products(a, b, weight, own)).entries, rows };
  });
  return range(FOLDS + 1).map((without) => {
    const kept = folds.filter((_, fold) => fold !== without);
    const rows = Math.max(
      1,
      sum(kept, (fold) => fold.rows),
    );
    const entries = new Float64Array(a.length * b.length);
    for (const { sums } of kept) for (let k = 0; k < sums.length; k++) entries[k] += sums[k] / rows;
    return { mean: { rows: a.length, columns: b.length, entries }, rows };
  });
}

/** From each block's pairs, scored by the fit to all rows and by the fit without the block's fold. */
function countFrom(seen: Exceedances[], unseen: Exceedances[], pairs: number): Omit<Count, 'lag'> {
  const seenByFold = range(FOLDS).map((fold) => pooled(ofFold(seen, fold)));
  const thresholds = seenByFold.map((own) => bestBin(pooled(seenByFold.filter((other) => other !== own))));
  const blocks = unseen.map((set, block) => ({
    share: set.real[0] / pairs,
    excess: excessAt(set, thresholds[block % FOLDS]),
  }));
  const heldOut = sum(blocks, ({ share, excess }) => share * excess);
  const scatter = Math.sqrt(BLOCKS) * deviation(blocks, ({ share, excess }) => share * (excess - heldOut))!;
  const allSeen = pooled(seenByFold);
  const inSample = excessAt(allSeen, bestBin(allSeen));
  // The blocks miss that each fold also trains the others, which doubles the variance where all is noise.
  const reuse = 2 - (heldOut > 0 ? Math.min(1, heldOut / inSample) : 0);
  // Sixteen blocks can agree by chance, but the error is no less than that of a share among independent pairs.
  const standardError = Math.sqrt(reuse) * Math.max(scatter, 0.5 / Math.sqrt(pairs));
  return { heldOut, inSample, standardError };
}

/** Returns the function that counts at a lag, or gives null if too few pairs are that far apart. */
export function counterOf(
  signals: Signals,
  coded: Coded,
  features: Signal[][],
): (lag: number) => Count | null {
  const blocks = cutEvenly({ start: 0, end: signals.length / 4 }, BLOCKS).map(({ start, end }) => ({
    start: 4 * start,
    end: 4 * end,
  }));
  const themselves = signals.createPartners(1);
  for (let i = 0; i < themselves.length; i++) themselves[i] = 4 * i;
  const strangers = shuffledPartners(signals, blocks);
  const most = Math.min(MOST_PAIRS, ...features.map(({ length }) => length));
  const variates = features.map(() => range(most).map(() => signals.create().byteOffset));
  const weights = signals.create();
  const weight = weights.byteOffset;

  markPairs(coded, 1, weights);
  const whitenings = features.map((side, index) => {
    const placed = side.map((signal) => shifted(signal, index));
    return momentsWithout(signals, [placed, placed], weight, blocks).map(({ mean, rows }) =>
      whitening(mean, Math.max(RIDGE.least, RIDGE.rows / rows)),
    );
  });

  /** Scores each block's pairs by the fit that is given for it. */
  const exceedances = (sides: Signal[][], spans: Span[], fits: CanonicalPairs[]): Exceedances[] => {
    spans.forEach((span, block) => {
      const fit = fits[block % fits.length];
      sides.forEach((inputs, side) =>
        signals.project(variates[side].slice(0, fit.correlations.length), inputs, fit.weights[side], span),
      );
    });
    const scores = fits.map(scoreOf);
    return spans.map((span, block) => {
      const passing = (partners: Int32Array): Float32Array => {
        const counts = signals.tally(
          variates,
          scores[block % fits.length],
          { partners, weight, bins: BINS },
          span,
        );
        for (let bin = BINS - 2; bin >= 0; bin--) counts[bin] += counts[bin + 1];
        return counts;
      };
      return { real: passing(themselves), shuffled: passing(strangers) };
    });
  };

  return (lag) => {
    const pairs = markPairs(coded, lag, weights);
    if (pairs < LEAST_PAIRED * coded.n) return null;
    const last = 4 * Math.ceil((signals.length - lag) / 4);
    const spans = blocks.map(({ start, end }) => ({
      start: Math.min(start, last),
      end: Math.min(end, last),
    }));
    const sides = [features[0], features[1].map((signal) => shifted(signal, lag))];
    const fits = momentsWithout(signals, sides, weight, spans).map(({ mean, rows }, fold) =>
      canonicalPairs(mean, [whitenings[0][fold], whitenings[1][fold]], PAIR_ERRORS / Math.sqrt(rows), most),
    );
    const seen = exceedances(sides, spans, fits.slice(FOLDS));
    const unseen = exceedances(sides, spans, fits.slice(0, FOLDS));
    return { lag, ...countFrom(seen, unseen, pairs) };
  };
}
