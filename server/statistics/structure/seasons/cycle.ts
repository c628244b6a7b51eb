import { runLoop } from '../loops';
import type { CalendarName } from '../structure';

/** Where each row stands in a cycle that is cut into equal slots. */
export interface Cycle {
  /** In rows. */
  period: number;
  calendar: CalendarName | null;
  slots: number;
  slotAt: Int32Array;
}

/** Rounding the phase to one of these leaves under a millionth of a sine wave's variance. */
const FINE_SLOTS = 2048;

/** How many harmonics of a short period are followed, although the later ones are under two rows long. */
export const ALIASED_HARMONICS = 15;

/** Where a wave of so many cycles in n rows shows in the spectrum. */
export const aliasOf = (cycles: number, n: number): number => Math.abs(cycles - n * Math.round(cycles / n));

/** The slot nearest to a place that is counted in slots. `%` on doubles is a call into C, and several times slower. */
export function slotOf(place: number, slots: number): number {
  const nearest = Math.floor(place + 0.5);
  return nearest - slots * Math.floor(nearest / slots);
}

export function cycleOfPeriod(period: number, length: number): Cycle {
  const slots = Number.isInteger(period) && period <= FINE_SLOTS ? period : FINE_SLOTS;
  const slotAt = new Int32Array(length);
  for (let t = 0; t < length; t++) slotAt[t] = slotOf((t * slots) / period, slots);
  return { period, calendar: null, slots, slotAt };
}

/** cos and sin of each slot's angle. Harmonic h of slot s is entry h·s mod slots. */
export interface Circle {
  cos: Float64Array;
  sin: Float64Array;
}

export function circleOf(slots: number): Circle {
  const cos = new Float64Array(slots);
  const sin = new Float64Array(slots);
  for (let slot = 0; slot < slots; slot++) {
    cos[slot] = Math.cos((2 * Math.PI * slot) / slots);
    sin[slot] = 2 * slot === slots ? 0 : Math.sin((2 * Math.PI * slot) / slots);
  }
  return { cos, sin };
}

/** a·cos + b·sin of `order` times the phase. */
export interface Harmonic {
  order: number;
  a: number;
  b: number;
}

/** The sum of the harmonics at each row. */
export function wavesAlong(
  { slots, slotAt }: Cycle,
  harmonics: Harmonic[],
  { cos, sin } = circleOf(slots),
): Float64Array {
  const waves = new Float64Array(2 * Math.max(0, ...harmonics.map(({ order }) => order)));
  for (const { order, a, b } of harmonics) waves.set([a, b], 2 * (order - 1));
  return runLoop('wavesAlong', {
    inputs: [waves, slotAt, cos, sin],
    results: [slotAt.length],
    scratch: [slots],
  })[0];
}
