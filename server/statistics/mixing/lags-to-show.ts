import { type Curve, firstLagWhere } from './curve';
import type { MixingEstimate } from './estimate';

const DEFAULT_LAGS = { least: 30, most: 100_000, unlessMixing: 5000 };
/** The chart ends where β falls below this. A power law would take too long to reach the lower figure. */
const FADED = { usual: 0.002, slow: 0.01 };
const CYCLES_SHOWN = 3;

/** Far enough to see the curve fade; where it never does, far enough to see that. */
export function lagsToShow({ curve, n, verdict, season }: MixingEstimate): number {
  const faded = verdict === 'slow' ? FADED.slow : FADED.usual;
  const reach =
    verdict === 'periodic' ? CYCLES_SHOWN * season! : firstLagWhere((lag) => curve.at(lag) < faded, n);
  const limit = verdict === 'mixing' ? n / 2 : Math.min(n / 4, DEFAULT_LAGS.unlessMixing);
  return Math.ceil(
    Math.min(DEFAULT_LAGS.most, Math.max(Math.min(DEFAULT_LAGS.least, n - 1), Math.min(reach, limit), 1)),
  );
}

/** The curve and its band from lag 1 on. A constant series has none. */
export function byLag(
  { curve, band, verdict }: MixingEstimate,
  maxLag: number,
): Record<'beta' | 'lower' | 'upper', number[]> {
  const length = verdict === 'constant' ? 0 : maxLag;
  const listed = ({ at }: Curve): number[] => Array.from({ length }, (_, i) => at(i + 1));
  return { beta: listed(curve), lower: listed(band.lower), upper: listed(band.upper) };
}
