import { alongRows, bridged, meanOf, minus, plus } from '../arrays';
import type { FittedSeason } from '../seasons/fit-season';
import { despiked } from '../spikes';
import type { Account } from './account';
import { type Batches, batchesOf, cosineTransform, inverseTransform } from './cosines';
import { type LevelOptions, searchLevel } from './search';
import { powerAt, waveAlong } from './terms';

export interface Level {
  walk: boolean;
  trend: boolean;
  wandering: boolean;
  shifts: number[];
  /** Seasons that were fitted together with the trend. */
  seasons: FittedSeason[];
  /** The mean, trend and shifts at each row. */
  values: Float64Array;
}

/** A trend that no spectrum admits, and is asked for all the same, keeps this many half waves. */
const IMPOSED_HALF_WAVES = 12;

/** Takes from each cosine only what stands above the noise: a hole in the spectrum would be a memory of its own. */
function smoothPart(
  { residuals, spectrum: { shape } }: Account,
  batches: Batches,
  length: number,
): Float64Array {
  const shareOf = (k: number): number =>
    shape.kind === 'smooth' || shape.kind === 'wandering'
      ? 1 - 1 / Math.sqrt(shape.factors[k])
      : 1 / (1 + ((k + 1) / IMPOSED_HALF_WAVES) ** 4);
  const smooth = inverseTransform(
    residuals.map((residual, k) => residual * shareOf(k)),
    batches,
  );
  const all = new Float64Array(Math.floor(length / batches.width)).fill(NaN);
  batches.places.forEach((place, k) => (all[place] = smooth[k]));
  return alongRows(bridged(all), batches.width, length);
}

/** Whether the level stays, trends, shifts or walks. Each part has to earn its place against dependent noise. */
export function findLevel(given: Float64Array, options: LevelOptions): Level {
  const n = given.length;
  const calm = despiked(given);
  const batches = batchesOf(calm);
  const { account, wandering } = searchLevel(
    calm,
    { batches, coefficients: cosineTransform(batches.means, batches) },
    options,
  );
  const { kind } = account.spectrum.shape;
  const walk = options.trend ? options.trend === 'walk' : kind === 'walk' && !wandering;
  const mayTrend = !walk && options.trend !== 'none';
  const smooth = mayTrend && (kind === 'smooth' || wandering || options.trend === 'smooth');

  const values = smooth ? smoothPart(account, batches, n) : new Float64Array(n);
  const level: Level = {
    walk,
    trend: smooth,
    wandering: smooth && wandering,
    shifts: [],
    seasons: [],
    values,
  };
  const sizes = [...account.sizes];
  for (const term of account.terms) {
    const [size, second] = sizes.splice(0, term.columns.length);
    if (term.kind === 'power' && mayTrend) {
      for (let t = 0; t < n; t++)
        values[t] += size * powerAt(term.degree, (t + 0.5) / batches.width - 0.5, batches);
      level.trend = true;
    } else if (term.kind === 'shift' && (kind !== 'walk' || options.shifts || smooth)) {
      // The jumps of a walk are among its changes.
      for (let t = term.row; t < n; t++) values[t] += size;
      level.shifts.push(term.row);
    } else if (term.kind === 'wave') {
      const { cycle, order } = term;
      const wave = waveAlong(cycle, order, size, second);
      const known = level.seasons.find((season) => season.cycle === cycle);
      if (known)
        Object.assign(known, { orders: [...known.orders, order], values: plus(known.values, 1, [wave]) });
      else level.seasons.push({ cycle, orders: [order], changing: false, values: wave });
    }
  }
  const mean = meanOf(minus(calm, values, ...level.seasons.map((season) => season.values)));
  for (let t = 0; t < n; t++) values[t] += mean;
  return { ...level, shifts: level.shifts.sort((a, b) => a - b) };
}
