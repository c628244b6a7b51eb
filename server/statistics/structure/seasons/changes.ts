import { greatest } from 'd3-array';
import { runLoop } from '../loops';
import type { Circle, Cycle } from './cycle';
import type { Departures } from './harmonics';

/** Shares of a departure that last into the next cycle, from none on. A faster change is memory rather than a season. */
const RATES = Float64Array.of(0, 0.01, 0.02, 0.04, 0.08, 0.15, 0.25, 0.4);
/** Log-likelihood by which a change must beat a steady harmonic: the first in a season, and each further one. */
const GAIN = { first: 6, further: 1.5 };
const MOST_CHANGING = 48;

/** For each order, the likeliest rate of exponential smoothing, which is the local level model. */
function likeliestRates(
  { amplitudes, stretches }: Departures,
  orders: number[],
): { order: number; rate: number; gain: number }[] {
  const rows = 2 * (orders.at(-1) ?? 0);
  const [errors] = runLoop('smoothingErrors', {
    inputs: [amplitudes, stretches, RATES],
    results: [rows * RATES.length],
  });
  return orders.map((order) => {
    const errorAt = (k: number): number =>
      errors[(2 * order - 2) * RATES.length + k] + errors[(2 * order - 1) * RATES.length + k];
    const fits = Array.from(RATES, (rate, k) => ({
      order,
      rate,
      gain: stretches * Math.log(errorAt(0) / errorAt(k)) || 0,
    }));
    return greatest(fits, ({ gain }) => gain)!;
  });
}

/** What the slow changes of the harmonics of these orders add to a steady season at each row. Null if none changes. */
export function slowChanges(
  orders: number[],
  departures: Departures,
  { slotAt }: Cycle,
  { cos, sin }: Circle,
): Float64Array | null {
  const fits = likeliestRates(departures, orders.slice(0, MOST_CHANGING));
  if (!fits.some(({ gain }) => gain > GAIN.first)) return null;
  const rates = new Float64Array(fits.at(-1)!.order);
  // The best smoother would also take the noise near the harmonic, and the hole in the spectrum is a memory too.
  // At 1/√2 of its rate, what is left has the noise's own spectrum.
  for (const { order, rate, gain } of fits) if (gain > GAIN.further) rates[order - 1] = rate * Math.SQRT1_2;
  const { amplitudes, stretches, rowsPerStretch, rows } = departures;
  return runLoop('sumChanges', {
    inputs: [amplitudes, rates, slotAt, cos, sin, rowsPerStretch],
    results: [rows],
    scratch: [stretches, stretches],
  })[0];
}
