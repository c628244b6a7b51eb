import { summarise, type Summary } from '../numerics/summary';
import { withHolesAt } from '../series/holes';
import { autocovarianceSums } from '../series/autocorrelation';
import type { Series } from '../series/series';
import { wildValues } from '../series/wild-values';

export interface BootstrapLengths {
  /** Unrounded. */
  stationary: number;
  circular: number;
  /** The rule's own limit on the length or on its bandwidth was reached. */
  capped: boolean;
  /** The autocovariance sums that it looked at, from lag 0. */
  sums: Float64Array;
}

/** Most series forget within this many lags, and then the further ones need not be computed. */
const FIRST_REACH = 256;
/** Wild values are left out once that makes the length this many times as long. */
const COLLAPSE = 1.2;

/** The first lag that starts a stretch of correlations too small to tell from noise. */
function firstQuietLag(
  values: Float64Array,
  { mean, sd }: Summary,
  sums: Float64Array,
  n: number,
  stretch: number,
): number | null {
  const squareAt = (t: number): number => ((values[t] - mean) / sd || 0) ** 2;
  const threshold = 2 * Math.sqrt(Math.log10(n) / n);
  let late = sums[0];
  let early = sums[0];
  let quiet = 0;
  for (let lag = 0; lag < sums.length - 1; lag++) {
    late -= squareAt(lag);
    early -= squareAt(values.length - 1 - lag);
    quiet = Math.abs(sums[lag]) < threshold * Math.sqrt(late * early) ? quiet + 1 : 0;
    if (quiet === stretch) return lag + 1 - stretch;
  }
  return null;
}

/** Politis and White (2004), with the correction of Patton, Politis and White (2009), tuned as in the arch package. */
function politisWhite(series: Series, n: number, summary = summarise(series.values)): BootstrapLengths {
  const stretch = Math.max(5, Math.floor(Math.log10(n)));
  const widest = Math.ceil(Math.sqrt(n)) + stretch;
  const bandwidthFrom = (sums: Float64Array): number =>
    Math.min(widest, 2 * Math.max(1, firstQuietLag(series.values, summary, sums, n, stretch) ?? widest));

  let sums = autocovarianceSums(series, Math.min(FIRST_REACH, widest), summary);
  if (bandwidthFrom(sums) >= sums.length) sums = autocovarianceSums(series, widest, summary);
  const bandwidth = bandwidthFrom(sums);

  let moment = 0;
  let longRun = sums[0];
  for (let lag = 1; lag <= bandwidth; lag++) {
    const weighted = 2 * Math.min(1, 2 * (1 - lag / bandwidth)) * sums[lag];
    moment += lag * weighted;
    longRun += weighted;
  }
  const stationary = Math.cbrt(n * (moment / longRun) ** 2) || 0;
  const circular = Math.cbrt(1.5) * stationary;
  const cap = Math.ceil(Math.min(3 * Math.sqrt(n), n / 3));
  return {
    stationary: Math.min(stationary, cap),
    circular: Math.min(circular, cap),
    capped: circular > cap || bandwidth === widest,
    sums,
  };
}

/**
 * The Politis–White lengths, unless a few wild values drown the autocorrelation: then those of the other values.
 * `worth` is the rows' worth of evidence. Series that move together repeat each other's chance correlations, which
 * would pass for memory if every row counted.
 */
export function bootstrapLengths(series: Series, worth?: number): BootstrapLengths {
  const summary = summarise(series.values);
  const rows = worth ?? summary.count;
  const asGiven = politisWhite(series, rows, summary);
  const wild = wildValues(series.values, summary);
  if (wild.length === 0) return asGiven;
  const tame = politisWhite(
    { ...series, values: withHolesAt(series.values, wild) },
    Math.max(1, rows - wild.length),
  );
  return tame.stationary > COLLAPSE * Math.max(1, asGiven.stationary)
    ? { ...tame, sums: asGiven.sums }
    : asGiven;
}
