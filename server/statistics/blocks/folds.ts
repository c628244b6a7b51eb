import { bisectLeft, range, sum } from 'd3-array';
import { firstLagWhere } from '../mixing/curve';
import { cutEvenly, type Span } from '../numerics/span';
import type { Clock } from './clock';

/** Each list is in order. What is in neither is the gap, or a forward fold's future. */
export interface Fold {
  train: Span[];
  test: Span[];
}

/** Contiguous folds; each fold after its past; or many short blocks dealt out in turn, for a curve over time. */
export type Scheme = 'blocked' | 'forward' | 'interleaved';

export interface FoldRequest {
  scheme: Scheme;
  /** Five unless given, or fewer where the gaps would eat most of the training rows. */
  count?: number;
  /** The rows that must lie between two others for them to be unrelated. It is capped at what the rows afford. */
  memory: number;
  /** How far labels look ahead and inputs back. It is added to the gap in full. */
  horizon: number;
}

export interface FoldPlan {
  scheme: Scheme;
  /** In rows of one series. */
  gap: number;
  /** The gap is shorter than the memory calls for. */
  capped: boolean;
  /** In ticks of the clock. A fold with under two rows to train on, or none to test, is left out. */
  folds: Fold[];
}

const USUAL_FOLDS = 5;
/**
 * As a share of the rows. Two gaps of a tenth cost a blocked fold a quarter of its training rows. A curve over time
 * must bridge both, which overstates its error once they are longer than a twentieth.
 */
const LARGEST_GAP: Record<Scheme, number> = { blocked: 1 / 10, forward: 1 / 10, interleaved: 1 / 20 };
/** A short panel has many rows and few times, so its gap must also leave each fold this share of its training rows. */
const TRAINING_KEPT = 1 / 5;
const INTERLEAVED = { folds: 10, mostBlocks: 2000, wideGap: 1 / 150 };

/** The parts of `spans` that are more than `gap` from all of `others`. Both lists are in order. */
export function purged(spans: Span[], others: Span[], gap: number): Span[] {
  const kept: Span[] = [];
  let next = 0;
  for (const span of spans) {
    let start = span.start;
    while (next < others.length && others[next].end + gap <= start) next++;
    for (let k = next; k < others.length && others[k].start - gap < span.end; k++) {
      if (others[k].start - gap > start) kept.push({ start, end: others[k].start - gap });
      start = Math.max(start, others[k].end + gap);
    }
    if (start < span.end) kept.push({ start, end: span.end });
  }
  return kept;
}

/** The rows whose ticks lie in the spans, where the rows are in order of time. */
export function rowsWithin({ ticks }: Clock, spans: Span[]): Span[] {
  return spans
    .map(({ start, end }) => ({ start: bisectLeft(ticks, start), end: bisectLeft(ticks, end) }))
    .filter(({ start, end }) => start < end);
}

const rowCountWithin = (clock: Clock, spans: Span[]): number =>
  sum(rowsWithin(clock, spans), ({ start, end }) => end - start);

/** Cuts the time from the row `first` on into stretches with about equally many rows. */
function cutByRows({ ticks, length }: Clock, first: number, count: number): Span[] {
  const tickOf = (row: number): number => (row === 0 ? 0 : (ticks[row] ?? length));
  return cutEvenly({ start: first, end: ticks.length }, count).map(({ start, end }) => ({
    start: tickOf(start),
    end: tickOf(end),
  }));
}

const around = ({ length }: Clock, test: Span[], gap: number): Fold => ({
  train: purged([{ start: 0, end: length }], test, gap),
  test,
});

/** Each takes the gap in ticks. */
const layouts: Record<Scheme, (clock: Clock, gap: number, count: number) => Fold[]> = {
  blocked: (clock, gap, count) => cutByRows(clock, 0, count).map((test) => around(clock, [test], gap)),

  // The gap is set aside first, so that the first fold trains on as many rows as it tests.
  forward: (clock, gap, count) =>
    cutByRows(clock, bisectLeft(clock.ticks, clock.ticks[0] + gap), count + 1)
      .slice(1)
      .map((test) => ({ train: [{ start: 0, end: test.start - gap }], test: [test] })),

  // A test block and its two gaps are a hole for the fit to bridge, so the blocks are kept short, and the more so
  // the wider the gap. The ends are not tested: a fold could only extrapolate to them, which the final fit need not.
  interleaved(clock, gap) {
    const first = clock.ticks[0];
    const end = clock.ticks.at(-1)! + 1;
    const split = gap > INTERLEAVED.wideGap * (end - first) ? 2 : 1;
    const edge = Math.min(Math.floor(1.5 * gap), Math.floor((end - first) / 10));
    const inner = end - first - 2 * edge;
    const count = Math.min(split * INTERLEAVED.folds, inner);
    const wanted = Math.min(INTERLEAVED.mostBlocks, inner, Math.floor((split * inner) / Math.max(1, gap)));
    const blocks = cutEvenly({ start: first + edge, end: end - edge }, Math.max(count, wanted));
    const dealtTo = (fold: number): Span[] => blocks.filter((_, block) => block % count === fold);
    return range(count).map((fold) => around(clock, dealtTo(fold), gap));
  },
};

function usualCount({ ticks, ticksPerRow }: Clock, gap: number): number {
  const duration = (ticks.at(-1)! + 1 - ticks[0]) / ticksPerRow;
  return Math.max(2, Math.min(USUAL_FOLDS, Math.floor(duration / (2 * gap))));
}

/** Whether blocked folds, which lose more to a gap than the other kinds, keep enough to train on. */
function affords(clock: Clock, gap: number, count: number): boolean {
  return layouts
    .blocked(clock, gap * clock.ticksPerRow, count)
    .every(
      ({ train, test }) =>
        rowCountWithin(clock, train) >= TRAINING_KEPT * (clock.ticks.length - rowCountWithin(clock, test)),
    );
}

/** The folds of every command, export and snippet. The clock holds the ticks of the usable rows, in order of time. */
export function planFolds(clock: Clock, request: FoldRequest): FoldPlan {
  const { scheme, memory, horizon } = request;
  const wanted = Math.min(memory, Math.floor(LARGEST_GAP[scheme] * clock.ticks.length));
  const { count = usualCount(clock, wanted + horizon) } = request;
  const tooLong = (rows: number): boolean => !affords(clock, rows + horizon, count);
  const afforded = tooLong(wanted) ? firstLagWhere(tooLong, wanted + 1) - 1 : wanted;
  const gap = afforded + horizon;
  const folds = layouts[scheme](clock, gap * clock.ticksPerRow, count).filter(
    ({ train, test }) => rowCountWithin(clock, train) > 1 && rowCountWithin(clock, test) > 0,
  );
  return { scheme, gap, capped: afforded < memory, folds };
}
