import { range } from 'd3-array';
import { expect, it } from 'vitest';
import { seriesOf } from '../../../server/table/series-of';
import { tableOf } from '../../tables';

const MONDAY = Date.UTC(2021, 0, 4);
const weekdays = range(70).filter((day) => day % 7 < 5 && day !== 14);
/** `minutes` gives the times of day, in minutes, at which a day has rows. */
function read(days: number[], minutes: (day: number) => number[]) {
  const time = days.flatMap((day) =>
    minutes(day).map((minute) => new Date(MONDAY + 60_000 * (1440 * day + minute)).toISOString()),
  );
  const table = tableOf({ time, x: time.map((_, t) => (t * t) % 13) });
  const { values, runs } = seriesOf(table, 'x');
  return { perDay: table.timeline.rowsPerDay, holes: values.length - time.length, runs: runs.length };
}

it.each<[string, number[], (day: number) => number[], number]>([
  ['hourly bars', weekdays, () => range(600, 1020, 60), 7],
  ['bars that start on the half hour', weekdays, () => range(570, 960, 5), 78],
  ['a lunch break', weekdays.slice(0, 12), () => [...range(571, 691), ...range(781, 901)], 240],
  ['a session across midnight', weekdays, () => range(1380, 1740, 30), 12],
  [
    'stamps in UTC across summer time',
    weekdays,
    (day) => range(7).map((k) => 60 * (k + (day < 35 ? 15 : 14))),
    7,
  ],
  ['a shop that opens every day', range(40), () => range(480, 1200, 60), 12],
  ['three readings a day', range(60), () => [420, 840, 1260], 3],
  [
    'a market that closes only at weekends',
    range(70).filter((day) => day % 7 < 5),
    () => range(0, 1440, 60),
    24,
  ],
])('joins the days of %s', (_, days, minutes, perDay) =>
  expect(read(days, minutes)).toEqual({ perDay, holes: 0, runs: 1 }),
);

it('keeps the place of absent bars and absent weeks', () => {
  const bars = (day: number) =>
    range(600, day === 8 ? 840 : 1020, 60).filter((at) => day !== 2 || at !== 720);
  const days = weekdays.filter((day) => day < 28 || day >= 42);
  expect(read(days, bars)).toEqual({ perDay: 7, holes: 3 + 1 + 10 * 7, runs: 1 });
});

it('takes neither outages nor sessions at odd hours for a schedule', () => {
  expect(read(range(30), (day) => range(0, day % 9 === 4 ? 300 : 1440, 60)).perDay).toBeNull();
  expect(read(range(8), (day) => range(90).map((k) => 480 + 70 * ((day * 3) % 8) + k)).perDay).toBeNull();
});
