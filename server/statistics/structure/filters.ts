import { mapped, runLoop } from './loops';

/** More than the wild values at one end of any sample. */
const MOST_WILD = 32;

/** Values that lie further from the bulk than the bulk is wide are moved in to that distance. */
export const fenced = (values: Float64Array): Float64Array =>
  runLoop('fence', { inputs: [values], results: [values.length], scratch: [MOST_WILD] })[0];

/** Hampel's filter: each value is kept within reach of the median of its five neighbours, so steps stay sharp. */
export const despiked = (values: Float64Array): Float64Array =>
  runLoop('despike', { inputs: [values], results: [values.length], scratch: [values.length] })[0];

/** The distances from the centre, with spikes cut short and a mean of 1. */
export const magnitudesOf = (values: Float64Array, centre = 0): Float64Array =>
  mapped('magnitudes', values, centre);

/** Holes are bridged by straight lines, and the ends are held. */
export const bridged = (values: Float64Array): Float64Array => mapped('bridge', values);

/** What is left of the values by their centred moving average, which runs straight on at the ends. */
export const highPassed = (values: Float64Array, window: number): Float64Array =>
  mapped('highPass', values, window);

/** Centred and bridged, less what their lag-1 correlation predicts. */
export const prewhitened = (values: Float64Array): Float64Array => mapped('prewhiten', values);

/** Under Hann's window. */
export function tapered(values: Float64Array): Float64Array {
  const halfStep = Math.PI / (2 * values.length);
  return mapped('taper', values, Math.cos(halfStep), Math.sin(halfStep));
}
