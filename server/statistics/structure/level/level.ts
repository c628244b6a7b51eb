import { groups } from 'd3-array';
import { meanOf, minus } from '../../series/arithmetic';
import { alongRows } from '../../series/batches';
import { bridged, despiked } from '../filters';
import { wavesAlong } from '../seasons/cycle';
import type { FittedSeason } from '../seasons/fit-season';
import type { Account } from './account';
import { type Batches, batchesOf, cosineTransform, inverseTransform } from './cosines';
import { type LevelOptions, searchLevel } from './search';
import { powerCurve, type Term } from './terms';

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

/** The terms with the sizes that the account gives them: two for a wave, and else one. */
function sizedTerms({ terms, sizes }: Account): { term: Term; sizes: number[] }[] {
  const left = [...sizes];
  return terms.map((term) => ({ term, sizes: left.splice(0, term.columns.length) }));
}

function addPower(values: Float64Array, size: number, degree: 1 | 2, batches: Batches): void {
  const curve = powerCurve(degree, batches);
  for (let t = 0; t < values.length; t++) values[t] += size * curve((t + 0.5) / batches.width - 0.5);
}

function addFrom(values: Float64Array, size: number, row: number): void {
  for (let t = row; t < values.length; t++) values[t] += size;
}

function slowSeasons(account: Account): FittedSeason[] {
  const waves = sizedTerms(account).flatMap(({ term, sizes: [a, b] }) =>
    term.kind === 'wave' ? [{ cycle: term.cycle, order: term.order, a, b }] : [],
  );
  return groups(waves, ({ cycle }) => cycle).map(([cycle, harmonics]) => ({
    cycle,
    orders: harmonics.map(({ order }) => order),
    changing: false,
    values: wavesAlong(cycle, harmonics),
  }));
}

/** Whether the level stays, trends, shifts or walks. Each part has to earn its place against dependent noise. */
export function findLevel(given: Float64Array, options: LevelOptions): Level {
  const calm = despiked(given);
  const batches = batchesOf(calm);
  const problem = { batches, coefficients: cosineTransform(batches.means, batches) };
  const { account, wandering } = searchLevel(calm, problem, options);
  const { kind } = account.spectrum.shape;
  const walk = options.trend ? options.trend === 'walk' : kind === 'walk' && !wandering;
  const mayTrend = !walk && options.trend !== 'none';
  const smooth = mayTrend && (kind === 'smooth' || wandering || options.trend === 'smooth');
  // The jumps of a walk are among its changes.
  const mayShift = kind !== 'walk' || options.shifts !== undefined || smooth;

  const values = smooth ? smoothPart(account, batches, given.length) : new Float64Array(given.length);
  const shifts: number[] = [];
  for (const { term, sizes } of sizedTerms(account)) {
    if (term.kind === 'power' && mayTrend) addPower(values, sizes[0], term.degree, batches);
    if (term.kind === 'shift' && mayShift) {
      addFrom(values, sizes[0], term.row);
      shifts.push(term.row);
    }
  }
  const seasons = slowSeasons(account);
  addFrom(values, meanOf(minus(calm, values, ...seasons.map((season) => season.values))), 0);
  return {
    walk,
    trend: smooth || (mayTrend && account.terms.some((term) => term.kind === 'power')),
    wandering: smooth && wandering,
    shifts: shifts.sort((a, b) => a - b),
    seasons,
    values,
  };
}
