import { strideFor } from '../sample';
import { runLoop } from '../loops';
import type { Account } from './account';
import type { Batches } from './cosines';

/** A level that lasts for less than this share of the series, or fewer batches, is an episode and not a shift. */
const SHORTEST_LEVEL = { share: 0.025, batches: 5 };
/** At either end it must last twice as long, as no return to the old level could be seen there. */
const END_FACTOR = 2;
/** A step that stands out less is not worth fitting. It is far below what it needs, as it inflates the noise that it is held against. */
const WORTH_FITTING = 2.6;
/** In batches to each side: where the exact row is looked for, and what is looked at. */
const REACH = { search: 4, window: 16 };

/** The batch before which a step would explain most of the residuals, by its z score under their spectrum. */
export function likeliestStep(
  { residuals, spectrum, terms }: Account,
  { places, table, width }: Batches,
): number | null {
  const m = places.length;
  const [scores] = runLoop('stepScores', {
    inputs: [residuals, spectrum.variances, table],
    results: [m],
    scratch: [m, m],
  });
  const margin = Math.max(SHORTEST_LEVEL.batches, Math.round(SHORTEST_LEVEL.share * m));
  const taken = terms.flatMap((term) =>
    term.kind === 'shift' ? [places.findLastIndex((place) => place <= term.row / width)] : [],
  );
  let best: number | null = null;
  let highest = WORTH_FITTING ** 2;
  for (let batch = END_FACTOR * margin; batch <= m - END_FACTOR * margin; batch++) {
    if (!(scores[batch] > highest) || taken.some((other) => Math.abs(other - batch) < margin)) continue;
    highest = scores[batch];
    best = places[batch];
  }
  return best;
}

/** For an AR(1), changes over two rows have 1 + φ times the variance of those over one, whatever the trend. */
function lagOneCorrelation(values: Float64Array): number {
  let near = 0;
  let far = 0;
  for (let t = 2, stride = strideFor(values.length); t < values.length; t += stride) {
    if (Number.isNaN(values[t] + values[t - 1] + values[t - 2])) continue;
    near += Math.abs(values[t] - values[t - 1]);
    far += Math.abs(values[t] - values[t - 2]);
  }
  return Math.max(0, Math.min(1, (far / near) ** 2 - 1)) || 0;
}

/** The likeliest first row of the new level near a batch, under AR(1) noise. */
export function rowOfStep(values: Float64Array, batch: number, width: number): number {
  const slope = lagOneCorrelation(values);
  const rows: number[] = [];
  const end = Math.min(values.length, (batch + REACH.window) * width);
  for (let t = Math.max(0, (batch - REACH.window) * width); t < end; t++)
    if (values[t] === values[t]) rows.push(t);
  const innovations = rows.slice(1).map((row, k) => values[row] - slope * values[rows[k]]);
  const mean = innovations.reduce((sum, value) => sum + value, 0) / innovations.length;
  let best = batch * width;
  let highest = 0;
  // Whitened, a step is 1 at its first row and 1 − φ from then on.
  for (let k = innovations.length - 1, later = 0; k > 0; later += innovations[k--] - mean) {
    const after = innovations.length - 1 - k;
    const product = innovations[k] - mean + (1 - slope) * later;
    const energy = 1 + after * (1 - slope) ** 2 - (1 + after * (1 - slope)) ** 2 / innovations.length;
    if (Math.abs(rows[k + 1] / width - batch) > REACH.search || product ** 2 <= highest * energy) continue;
    highest = product ** 2 / energy;
    best = rows[k + 1];
  }
  return best;
}
