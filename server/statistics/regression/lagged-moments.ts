import { max, sum } from 'd3-array';
import { asIntegers, withDenseArrays } from '../numerics/dense';
import { cutEvenly, type Span } from '../numerics/span';
import { CHUNK, type Feature, momentsFromGram, withDenseMoments, writeFeature } from './dense-moments';
import { type Moments, sumOfMoments } from './space';

/** In rows. A shorter span is faster multiplied out, and a longer one is cut so that it stays in the cache. */
const SPAN = { shortest: 32, longest: 8192 };
/** A product by itself costs about three times what it does in a block, so this share of the features must gain. */
const LEAST_FOLLOWING = 0.7;
/** A sum of squares below this share of an earlier lag's is what cancellation leaves of none. */
const VANISHED = 1e-13;

/** Turns what each pair of lags adds to the pair before into their products. */
function sumAlongDiagonals(gram: Float64Array, follows: Uint8Array): void {
  const size = follows.length;
  for (let i = 0, largest = 0; i < size; i++) {
    if (follows[i])
      for (let j = 1; j <= i; j++) if (follows[j]) gram[i * size + j] += gram[(i - 1) * size + j - 1];
    largest = Math.max(follows[i] ? largest : 0, gram[i * size + i]);
    if (gram[i * size + i] < VANISHED * largest) gram[i * size + i] = 0;
  }
}

/** Neighbouring lags have the same products but for the ends of each span, so a row costs in proportion to their number. */
function momentsByRecurrence(features: Feature[], follows: Uint8Array, spans: Span[]): Moments {
  const pieces = spans.flatMap((span) => cutEvenly(span, Math.ceil((span.end - span.start) / SPAN.longest)));
  const longest = max(pieces, ({ start, end }) => end - start)!;
  // Each run of lags has one copy of its column, which starts where its furthest lag does.
  const runs: Feature[][] = [];
  for (const [j, feature] of features.entries()) {
    if (follows[j]) runs.at(-1)!.push(feature);
    else runs.push([feature]);
  }
  const size = features.length + 1;
  const lengths = [size * size, size, size, longest, ...runs.map(({ length }) => longest + length)];
  return withDenseArrays(lengths, (loops, [gram, starts, marks, ones, ...copies]) => {
    const offsets = runs.flatMap((run, k) =>
      run.map((_, j) => copies[k].byteOffset + 8 * (run.length - 1 - j)),
    );
    ones.fill(1);
    asIntegers(starts).set([...offsets, ones.byteOffset]);
    new Uint8Array(marks.buffer, marks.byteOffset).set(follows);
    for (const { start, end } of pieces) {
      runs.forEach((run, k) => writeFeature(run[0], [{ start: start - run.length + 1, end }], copies[k], 0));
      loops.addLaggedGram(starts.byteOffset, marks.byteOffset, gram.byteOffset, size, end - start);
    }
    sumAlongDiagonals(gram, follows);
    return momentsFromGram(gram, size, size - 2);
  });
}

const isNextLag = (feature: Feature, before: Feature): boolean =>
  feature.values === before.values && feature.lag === before.lag + 1;

/** The moments over these positions. The last feature is the target, and lags of one column share a shift and scale. */
export function laggedMoments(features: Feature[], spans: Span[]): Moments {
  const follows = new Uint8Array(features.length + 1);
  for (let j = 1; j < features.length; j++) follows[j] = Number(isNextLag(features[j], features[j - 1]));
  const hasLags = sum(follows) >= LEAST_FOLLOWING * features.length;
  const isLong = ({ start, end }: Span): boolean => hasLags && end - start >= SPAN.shortest;
  const multipliedOut = (some: Span[]): Moments =>
    withDenseMoments(features.length - 1, [], (momentsOf) =>
      momentsOf(some, (parts, into) =>
        features.forEach((feature, j) => writeFeature(feature, parts, into, j * CHUNK)),
      ),
    );
  const long = spans.filter(isLong);
  const short = spans.filter((span) => !isLong(span));
  if (long.length === 0) return multipliedOut(spans);
  const moments = momentsByRecurrence(features, follows, long);
  return short.length ? sumOfMoments([moments, multipliedOut(short)]) : moments;
}
