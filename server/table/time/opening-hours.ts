// Markets and shops close on a schedule. The closed time is skipped, so that lags count open time.
import { greatest, group, median, sum } from 'd3-array';
import { DAY, MILLISECONDS } from '../cells/dates';
import { type BusinessDays, closedDaysBetween, modulo, openDaysAmong } from './business-days';

const { minute: MINUTE, week: WEEK } = MILLISECONDS;

/** A stretch of each cycle that has no rows. */
interface Closure {
  start: number;
  duration: number;
}

interface Schedule {
  /** A day, or a week for a market that closes only at weekends. */
  cycle: number;
  /** The middle of a night or weekend, where one session ends and the next begins. */
  boundary: number;
  /** Lunch and the like, timed from the boundary. */
  breaks: Closure[];
}

export interface OpeningHours extends Schedule, BusinessDays {
  /** The step between rows. */
  length: number;
  rowsPerDay: number;
  longestClosure: number;
  openPerCycle: number;
}

/** Ten weeks show a schedule, and so does a week of rows a second apart. */
const JUDGED = { time: 10 * WEEK, rows: 200_000 };
/** One pause is an outage, and two may be chance. */
const FEWEST_CYCLES = 3;
/** A minute is closed if it is covered in at most this share of the cycles. */
const RARELY_COVERED = 0.1;
/** The usual open minute is covered in this share of the cycles. Sessions at any odd hour are no schedule. */
const USUALLY_COVERED = 0.75;
/** A shorter pause is a logger's hiccup or a step that does not divide the day. */
const SHORTEST_CLOSURE = { time: 15 * MINUTE, steps: 0.25 };

/** For each minute of the cycle, the number of cycles in which it lies within a step after some row. */
function coverage(times: number[], length: number, cycle: number): Uint32Array {
  const covered = new Uint32Array(cycle / MINUTE);
  let minute = -Infinity;
  for (const time of times) {
    const end = Math.ceil((time + length) / MINUTE);
    for (minute = Math.max(minute, Math.floor(time / MINUTE)); minute < end; minute++)
      covered[modulo(minute, covered.length)]++;
  }
  return covered;
}

function closuresIn(covered: Uint32Array, shortest: number): Closure[] {
  const most = Math.max(...covered);
  const isOpen = (count: number): boolean => count > RARELY_COVERED * most;
  if (most < FEWEST_CYCLES || median(covered.filter(isOpen))! < USUALLY_COVERED * most) return [];
  const closures: Closure[] = [];
  const first = covered.indexOf(most);
  for (let minute = first + 1, lastOpen = first; minute <= first + covered.length; minute++) {
    if (!isOpen(covered[minute % covered.length])) continue;
    const duration = (minute - lastOpen - 1) * MINUTE;
    if (duration >= shortest) closures.push({ start: (lastOpen + 1) * MINUTE, duration });
    lastOpen = minute;
  }
  return closures;
}

const sessionOf = ({ boundary, cycle }: Schedule, time: number): number =>
  Math.floor((time - boundary) / cycle);

/** The time since the session's boundary, less the breaks. */
function openClock({ boundary, cycle, breaks }: Schedule, time: number): number {
  const clock = modulo(time - boundary, cycle);
  return clock - sum(breaks, ({ start, duration }) => Math.min(duration, Math.max(0, clock - start)));
}

function hoursWith(closures: Closure[], times: number[], length: number, cycle: number): OpeningHours {
  const night = greatest(closures, ({ duration }) => duration)!;
  // A row's step covers the time after it, so the boundary lies midway between the last row and the next.
  const boundary = night.start + (night.duration - length) / 2;
  const breaks = closures
    .filter((closure) => closure !== night)
    .map(({ start, duration }) => ({ start: modulo(start - boundary, cycle), duration }));
  const schedule = { cycle, boundary, breaks };
  const sessions = group(times, (time) => sessionOf(schedule, time)).values();
  const openPerCycle =
    length + median(sessions, (rows) => openClock(schedule, rows.at(-1)!) - openClock(schedule, rows[0]))!;
  const origin = boundary + DAY / 2;
  return {
    ...schedule,
    origin,
    openDays: openDaysAmong(times, origin),
    length,
    rowsPerDay: Math.round(Math.min(DAY, openPerCycle) / length),
    longestClosure: night.duration + length,
    openPerCycle,
  };
}

/** Rows less than a day apart that stop each night, or each weekend. The longest group is judged. */
export function openingHours(
  values: Float64Array,
  groups: Int32Array[],
  length: number,
): OpeningHours | null {
  const rows = greatest(groups, (each) => each.length)!.subarray(0, JUDGED.rows);
  const shortest = Math.max(SHORTEST_CLOSURE.time, SHORTEST_CLOSURE.steps * length);
  let pauses = 0;
  for (let k = 1; k < rows.length && pauses < FEWEST_CYCLES; k++)
    if (values[rows[k]] - values[rows[k - 1]] >= length + shortest) pauses++;
  if (pauses < FEWEST_CYCLES - 1) return null;

  const times: number[] = [];
  for (const row of rows) {
    if (Math.abs(values[row] - times[0]) >= JUDGED.time) break;
    if (!Number.isNaN(values[row])) times.push(values[row]);
  }
  for (const cycle of [DAY, WEEK]) {
    const closures = closuresIn(coverage(times, length, cycle), cycle === DAY ? shortest : DAY / 2);
    const hours = closures.length ? hoursWith(closures, times, length, cycle) : null;
    if (hours) return hours.rowsPerDay > 1 ? hours : null;
  }
  return null;
}

/** The rows absent between two times, not counting the closed hours, weekends and holidays. */
export function openStepsBetween(hours: OpeningHours, earlier: number, later: number): number {
  const { length, cycle, openPerCycle } = hours;
  const crossed = sessionOf(hours, later) - sessionOf(hours, earlier);
  const sessions = cycle === DAY && crossed > 0 ? 1 + closedDaysBetween(hours, earlier, later) : crossed;
  const open = openClock(hours, later) - openClock(hours, earlier) + sessions * openPerCycle;
  return Math.max(0, Math.round(open / length) - 1);
}
