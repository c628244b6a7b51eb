import { DAY } from '../../table/cells/dates';

/** The closures in a row that make a holiday. Easter often falls on the same nth weekday twice. */
const TIMES_CLOSED = { date: 2, weekday: 3 };
/** Enough for a date to fall on that many working days. */
const YEARS_SEARCHED = 8;
/** A longer absence is a hole in the data, and says nothing of holidays. */
const LONGEST_HOLIDAY = 5;

/** The ways in which holidays are fixed: 25 December, the fourth Thursday of November, the last Monday of May. */
function rulesOf(day: number): string[] {
  const date = new Date(day * DAY);
  const month = date.getUTCMonth();
  const weekday = date.getUTCDay();
  const isLast = new Date((day + 7) * DAY).getUTCMonth() !== month;
  return [
    `${month}-${date.getUTCDate()}`,
    `${month} ${weekday} ${Math.ceil(date.getUTCDate() / 7)}`,
    ...(isLast ? [`${month} ${weekday} last`] : []),
  ];
}

/** Learns the yearly holidays from the days, counted from 1970 and in order, on which there were rows. */
export function holidaysIn(days: number[], isWorkingDay: (day: number) => boolean): (day: number) => boolean {
  const closedInARow = new Map<string, number>();
  const recent = days.filter((day) => day > days.at(-1)! - 366 * YEARS_SEARCHED);
  recent.forEach((open, k) => {
    const previous = recent[k - 1] ?? open;
    for (let day = previous + 1; day < open && open - previous <= LONGEST_HOLIDAY; day++)
      if (isWorkingDay(day))
        for (const rule of rulesOf(day)) closedInARow.set(rule, (closedInARow.get(rule) ?? 0) + 1);
    for (const rule of rulesOf(open)) closedInARow.delete(rule);
  });
  return (day) =>
    rulesOf(day).some((rule, k) => (closedInARow.get(rule) ?? 0) >= TIMES_CLOSED[k ? 'weekday' : 'date']);
}
