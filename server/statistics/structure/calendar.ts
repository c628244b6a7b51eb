import { sampleMedian } from './sample';
import { type Cycle, slotOf } from './seasons/cycle';
import type { CalendarName } from './structure';

const DAY = 86_400_000;
/** In milliseconds, shortest first. */
export const CALENDAR_LENGTHS: Record<CalendarName, number> = {
  hour: DAY / 24,
  day: DAY,
  week: 7 * DAY,
  month: (365.25 / 12) * DAY,
  year: 365.25 * DAY,
};
/** With fewer, a few unusual days would pass for the turn of the month. */
const FEWEST_MONTHS = 6;
/** A week of half minutes. Finer steps share slots. */
const MOST_SLOTS = 20_160;
/** A slot with less than this share of the fullest one's rows is closed time, such as a market's night. */
const OPEN_SHARE = 0.1;
/** A cycle with this share of the rows that the calendar gives it has lost only holidays. */
const NEARLY_FULL = 0.9;
/** Rows further apart than this are months, or longer. */
const MONTHLY_STEP = 29 * DAY;
const DAYS_A_MONTH = { all: 30, business: 21 };
/** The usual step is read from this many rows. */
const STEP_ROWS = 4096;
/** A step that does not divide its cycle falls on ever new phases, so it gets this many slots. */
const SLOTS_AN_UNEVEN_STEP = 8;

function calendarIndex(name: CalendarName, time: number): number {
  if (name !== 'month' && name !== 'year') return Math.floor(time / CALENDAR_LENGTHS[name]);
  const date = new Date(time);
  return name === 'year' ? date.getUTCFullYear() : 12 * date.getUTCFullYear() + date.getUTCMonth();
}

/** How far the time, in milliseconds since 1970, is through its hour, day, week, month or year: from 0 to below 1. */
export function calendarPhase(name: CalendarName, time: number): number {
  const index = calendarIndex(name, time);
  if (name !== 'month' && name !== 'year') return time / CALENDAR_LENGTHS[name] - index;
  const startOf = (each: number): number => new Date(0).setUTCFullYear(0, name === 'year' ? 12 * each : each);
  return (time - startOf(index)) / (startOf(index + 1) - startOf(index));
}

/** Calls `of` once a day, as dates are slow to take apart. Holes get 0. */
function byDay(times: Float64Array, of: (midnight: number) => number): Int32Array {
  const results = new Int32Array(times.length);
  for (let t = 0, day = NaN, result = 0; t < times.length; t++) {
    if (times[t] !== times[t]) continue;
    if (Math.floor(times[t] / DAY) !== day) {
      day = Math.floor(times[t] / DAY);
      result = of(day * DAY);
    }
    results[t] = result;
  }
  return results;
}

type Slots = Pick<Cycle, 'slots' | 'slotAt'>;

/** Numbers the slots that are in use one after another, so that Monday follows Friday. */
function openSlots(times: Float64Array, { slots, slotAt }: Slots): Slots {
  const counts = new Int32Array(slots);
  for (let t = 0; t < times.length; t++) if (times[t] === times[t]) counts[slotAt[t]]++;
  const least = OPEN_SHARE * counts.reduce((most, count) => Math.max(most, count));
  const renumbered = new Int32Array(slots);
  let open = 0;
  for (let slot = 0; slot < slots; slot++) {
    if (counts[slot] > least) open++;
    renumbered[slot] = Math.max(0, open - 1);
  }
  return { slots: open, slotAt: open < slots ? slotAt.map((slot) => renumbered[slot]) : slotAt };
}

function clockSlots(times: Float64Array, length: number, step: number): Slots {
  const whole = Math.abs(length / step - Math.round(length / step)) < 0.01;
  const slots = Math.min(MOST_SLOTS, Math.round(length / step) * (whole ? 1 : SLOTS_AN_UNEVEN_STEP));
  const origin = times.find((time) => time === time)!;
  const slotAt = new Int32Array(times.length);
  for (let t = 0; t < times.length; t++) {
    slotAt[t] = slotOf(((times[t] - origin) * slots) / length, slots);
  }
  return openSlots(times, { slots, slotAt });
}

/** 1970 began on a Thursday. */
const isWeekend = (time: number): boolean => (((Math.floor(time / DAY) + 3) % 7) + 7) % 7 >= 5;

/** Days count from the nearer end of the month, so that its turn has the same slots whatever its length. */
function monthSlots(times: Float64Array): Slots {
  const weekdaysOnly = !times.some(isWeekend);
  const slots = weekdaysOnly ? DAYS_A_MONTH.business : DAYS_A_MONTH.all;
  const daysAmong = (first: number, count: number): number =>
    weekdaysOnly
      ? Array.from({ length: count }, (_, k) => first + k * DAY).filter((day) => !isWeekend(day)).length
      : count;
  const slotOfDay = (midnight: number): number => {
    const date = new Date(midnight);
    const day = date.getUTCDate();
    const before = daysAmong(midnight - (day - 1) * DAY, day - 1);
    const after = (date.setUTCMonth(date.getUTCMonth() + 1, 0) - midnight) / DAY;
    return before <= slots / 2 ? before : slots - 1 - daysAmong(midnight + DAY, after);
  };
  return { slots, slotAt: byDay(times, slotOfDay) };
}

function yearSlots(times: Float64Array, step: number): Slots {
  if (step > MONTHLY_STEP)
    return openSlots(times, {
      slots: 12,
      slotAt: byDay(times, (midnight) => new Date(midnight).getUTCMonth()),
    });
  // In 1970, which had no leap day, so that a date keeps its slot.
  return { slots: 365, slotAt: byDay(times, (midnight) => new Date(midnight).setUTCFullYear(1970) / DAY) };
}

const spanOf = (times: Float64Array, step: number): number =>
  times.findLast((time) => time === time)! - times.find((time) => time === time)! + step;

/** The calendar's own figure, unless closed time makes the cycle shorter. */
function rowsPerCycle(name: CalendarName, times: Float64Array, step: number, slots: number): number {
  const length = CALENDAR_LENGTHS[name];
  const nominal = step > MONTHLY_STEP ? slots : length / step;
  // Where the rows keep time, none is closed.
  if (times.length * step >= spanOf(times, step)) return nominal;
  const starts: number[] = [];
  for (let t = 0, current = NaN; t < times.length; t++) {
    const index = Math.floor(times[t] / length);
    if (index > current) starts.push(t);
    if (index === index) current = index;
  }
  if (starts.length < 2) return nominal;
  const usual = sampleMedian(Float64Array.from(starts.slice(1), (start, k) => start - starts[k]));
  if (usual > NEARLY_FULL * nominal) return nominal;
  return name === 'month' || name === 'year'
    ? Math.round((starts.at(-1)! - starts[0]) / (starts.length - 1))
    : usual;
}

/** The usual time from one row to the next; NaN if there is none. */
function stepOf(times: Float64Array): number {
  const head = times.subarray(0, STEP_ROWS);
  return sampleMedian(head.map((time, t) => (time > head[t - 1] ? time - head[t - 1] : NaN)));
}

/** Whether the rows are close enough to show the cycle, and span it once. The slack is for steps that vary. */
function canShow(name: CalendarName, step: number, span: number): boolean {
  const length = CALENDAR_LENGTHS[name];
  if (name === 'month') return step <= 1.5 * DAY && span >= FEWEST_MONTHS * length;
  return length > 1.9 * step && span > 0.99 * length;
}

function slotsOf(name: CalendarName, times: Float64Array, step: number): Slots {
  if (name === 'year') return yearSlots(times, step);
  return name === 'month' ? monthSlots(times) : clockSlots(times, CALENDAR_LENGTHS[name], step);
}

/** The cycles of the calendar that rows at these times can show, shortest first. */
export function calendarCycles(times: Float64Array | null): Cycle[] {
  if (!times) return [];
  const step = stepOf(times);
  const span = spanOf(times, step);
  return (Object.keys(CALENDAR_LENGTHS) as CalendarName[])
    .filter((name) => canShow(name, step, span))
    .flatMap((name) => {
      const { slots, slotAt } = slotsOf(name, times, step);
      const period = rowsPerCycle(name, times, step, slots);
      // Two or three rows to the hour are among the day's harmonics.
      return Math.min(slots, period) >= (name === 'hour' ? 4 : 2)
        ? [{ period, calendar: name, slots, slotAt }]
        : [];
    });
}
