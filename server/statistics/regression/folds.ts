import { blockedFolds } from '../blocks/folds';
import { cutEvenly, type Span } from '../numerics/span';

export interface Fold {
  train: Span[];
  test: Span[];
}

/** Contiguous folds; many short blocks dealt out in turn, for when the input is time itself; or each fold after its past. */
export type Scheme = 'blocked' | 'interleaved' | 'forward';

export interface FoldPlan {
  scheme: Scheme;
  rows: number;
  gap: number;
  folds: Fold[];
  /** Rows that every fold trains on and none tests, from which costly features can be learned once for all. */
  reserve: Span[];
}

const RESERVE = { fromRows: 20_000, rows: 2400, mostStretches: 40 };
const INTERLEAVED = { folds: 10, mostBlocks: 2000, wideGap: 1 / 150 };
const FORWARD_FOLDS = 5;

/** The parts of `spans` that are more than `gap` rows from all of `others`. Both lists are in order. */
export function awayFrom(spans: Span[], others: Span[], gap: number): Span[] {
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

/** Short stretches spread over the series, as many as leave nine tenths of it to be tested. */
function reserveOf(rows: number, gap: number, reserved: number): Span[] {
  if (reserved === 0) return [];
  const count = Math.max(1, Math.min(RESERVE.mostStretches, Math.floor(rows / (20 * gap + 1))));
  const length = Math.ceil(reserved / (count + 1));
  return Array.from({ length: count + 1 }, (_, k) => {
    const start = Math.floor((k * (rows - length)) / count);
    return { start, end: start + length };
  });
}

/**
 * A test block and its two gaps are a hole for the fit to bridge, so the blocks are kept short, and the more so the
 * wider the gap. Rows at either end are not tested: the fit could only extrapolate to them, which the final one need not.
 */
function interleavedTests(rows: number, gap: number): Span[][] {
  const split = gap > INTERLEAVED.wideGap * rows ? 2 : 1;
  const edge = Math.min(Math.floor(1.5 * gap), Math.floor(rows / 10));
  const inner = rows - 2 * edge;
  const count = Math.min(split * INTERLEAVED.folds, inner);
  const wanted = Math.min(INTERLEAVED.mostBlocks, Math.floor((split * inner) / Math.max(1, gap)));
  const blocks = cutEvenly({ start: edge, end: edge + inner }, Math.min(inner, Math.max(count, wanted)));
  return Array.from({ length: count }, (_, fold) => blocks.filter((_, block) => block % count === fold));
}

export function planFolds(
  scheme: Scheme,
  rows: number,
  gap: number,
  reserved = rows < RESERVE.fromRows ? 0 : RESERVE.rows,
): FoldPlan {
  if (scheme === 'forward') {
    const folds = cutEvenly({ start: 0, end: rows }, FORWARD_FOLDS + 1)
      .filter(({ start }) => start - gap >= 2)
      .map((test) => ({ train: [{ start: 0, end: test.start - gap }], test: [test] }));
    return { scheme, rows, gap, folds, reserve: reserved ? folds[0].train : [] };
  }
  const tests =
    scheme === 'blocked' ? blockedFolds(rows, gap).map((span) => [span]) : interleavedTests(rows, gap);
  const reserve = reserveOf(rows, gap, reserved);
  const folds = tests
    .map((spans) => awayFrom(spans, reserve, gap))
    .map((test) => ({ train: awayFrom([{ start: 0, end: rows }], test, gap), test }));
  return {
    scheme,
    rows,
    gap,
    folds: folds.filter(({ train, test }) => train.length && test.length),
    reserve,
  };
}

/** Splits the rows into parts that every fold treats alike. A part's role in a fold is its key's letter there. */
export function partsAlike({ rows, folds }: FoldPlan): Map<string, Span[]> {
  const edges = new Set([0, rows]);
  for (const { train, test } of folds)
    for (const { start, end } of [...train, ...test]) edges.add(start).add(end);
  const sorted = [...edges].sort((a, b) => a - b);
  const indexOf = new Map(sorted.map((edge, i) => [edge, i]));
  const roles = folds.map(({ train, test }) => {
    const role = sorted.map(() => '-');
    for (const { start, end } of train) role.fill('r', indexOf.get(start), indexOf.get(end));
    for (const { start, end } of test) role.fill('e', indexOf.get(start), indexOf.get(end));
    return role;
  });
  const parts = new Map<string, Span[]>();
  sorted.slice(1).forEach((end, i) => {
    const key = roles.map((role) => role[i]).join('');
    if (!parts.has(key)) parts.set(key, []);
    parts.get(key)!.push({ start: sorted[i], end });
  });
  return parts;
}
