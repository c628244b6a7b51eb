import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { withoutHoles } from '../series/holes';
import type { DatedSeries } from '../series/panel';
import { type Expansion, withValues } from './expansion';

/** Interpolated between neighbours, as NumPy and R do by default. */
export function quantileOfSorted(sorted: Float64Array, probability: number): number {
  const place = probability * (sorted.length - 1);
  const below = sorted[Math.floor(place)];
  return below + (place % 1) * (sorted[Math.ceil(place)] - below);
}

/** The interval inverts that of the share of values below the quantile (Woodruff 1952), on the probit scale. */
export function quantileExpansion(series: DatedSeries, probability: number): Expansion {
  const sorted = withoutHoles(series.values).sort();
  const last = sorted.length - 1;
  const at = (share: number): number => quantileOfSorted(sorted, share);
  const estimate = at(probability);
  const score = normalQuantile(probability, 0, 1);
  const density = Math.exp(-(score ** 2) / 2) / Math.sqrt(2 * Math.PI);
  const edge = normalQuantile(sorted.length / (sorted.length + 1), 0, 1);

  const valueAt = (shift: number): number => {
    const target = score + shift;
    const within = at(normalCdf(target, 0, 1));
    if (Math.abs(target) <= edge) return within;
    // The sample does not reach this far, so its outer half is continued in a straight line.
    const side = Math.sign(target);
    const slope = Math.abs(sorted[side > 0 ? last : 0] - at(normalCdf((side * edge) / 2, 0, 1))) / (edge / 2);
    return within + slope * (target - side * edge);
  };
  const influence = series.values.map((value) => Math.sign(value - estimate) / 2 / density);
  return { estimate, influence: withValues(series, influence), valueAt };
}
