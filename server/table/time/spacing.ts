import { quantileSorted } from 'd3-array';
import type { TimeStep } from '../../contract/reports/inspect';
import { DAY } from '../cells/dates';
import type { Axis } from './axis';

/** How the time between two neighbouring rows turns into positions. */
export interface Spacing {
  regular: boolean;
  step: TimeStep | null;
  /** The empty positions between the two times; Infinity for a break of unknown length. */
  holeBetween(earlier: number, later: number): number;
}

const MONTH = (365.2425 / 12) * DAY;
const UNITS: [TimeStep['unit'], number][] = [
  ['year', 12 * MONTH],
  ['month', MONTH],
  ['week', 7 * DAY],
  ['day', DAY],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
];
/** Markets have closed for up to this many working days in a row; a longer absence is a hole. */
const LONGEST_HOLIDAY = 4;
/** In irregular data, only a pause of this many typical gaps is a break. */
const PAUSE = 100;

function stepOf(milliseconds: number): { step: TimeStep; length: number } {
  for (const [unit, length] of UNITS) {
    const amount = Math.round(milliseconds / length);
    const tolerance = unit === 'month' ? 0.085 : 0.02;
    if (
      amount >= 1 &&
      Math.abs(milliseconds / length - amount) < tolerance &&
      (unit !== 'month' || milliseconds !== 28 * DAY)
    ) {
      return { step: { amount, unit }, length: amount * length };
    }
  }
  return { step: { amount: Number(milliseconds.toPrecision(3)), unit: 'millisecond' }, length: milliseconds };
}

/** Daily data in which one to three days of the week hardly ever occur. */
function businessDays(times: Float64Array): Spacing | null {
  const origin = times.find((time) => !Number.isNaN(time))!;
  const dayAt = (time: number): number => Math.round((time - origin) / DAY);
  const weekday = (day: number): number => ((day % 7) + 7) % 7;
  const seen = new Array<number>(7).fill(0);
  for (const time of times) if (!Number.isNaN(time)) seen[weekday(dayAt(time))]++;
  const open = seen.map((count) => count > 0.1 * Math.max(...seen));
  const perWeek = open.filter(Boolean).length;
  if (perWeek === 7 || perWeek < 4 || Math.max(...seen) < 2) return null;
  return {
    regular: true,
    step: { amount: 1, unit: 'business day' },
    holeBetween(earlier, later) {
      const from = dayAt(earlier) + 1;
      const to = dayAt(later);
      const weeks = Math.max(0, Math.floor((to - from) / 7));
      let absent = weeks * perWeek;
      for (let day = from + 7 * weeks; day < to; day++) absent += Number(open[weekday(day)]);
      return absent > LONGEST_HOLIDAY ? absent : 0;
    },
  };
}

/** `gaps` is a sample of the times between neighbouring rows of a group. */
export function findSpacing({ values, kind }: Axis, gaps: Float64Array): Spacing {
  const positive = [...gaps.filter((gap) => gap > 0).sort()];
  if (positive.length === 0) return { regular: false, step: null, holeBetween: () => 0 };
  const typical = quantileSorted(positive, 0.5)!;
  const shortest = positive.filter((gap) => gap < 1.6 * quantileSorted(positive, 0.1)!);
  const mean = shortest.reduce((sum, gap) => sum + gap) / shortest.length;
  const usual = quantileSorted(shortest, 0.5)!;

  // Holes make the median too long, and jitter makes the shortest gaps too short, so both are tried.
  for (const guess of [Math.abs(mean / usual - 1) < 0.01 ? usual : mean, typical]) {
    const { step, length } = kind === 'count' ? { step: null, length: guess } : stepOf(guess);
    const steps = positive.map((gap) => gap / length);
    const single = steps.filter((count) => Math.abs(count - 1) < 0.45).length / gaps.length;
    const whole =
      steps.filter((count) => count > 0.5 && Math.abs(count - Math.round(count)) < 0.2).length / gaps.length;
    if (single < 0.9 && (single < 0.3 || whole < 0.9)) continue;
    const holeBetween = (earlier: number, later: number): number =>
      Math.max(0, Math.floor((later - earlier) / length - 0.7));
    return (
      (kind === 'date' && length === DAY && businessDays(values)) || { regular: true, step, holeBetween }
    );
  }
  return {
    regular: false,
    step: null,
    holeBetween: (earlier, later) => (later - earlier > PAUSE * typical ? Infinity : 0),
  };
}
