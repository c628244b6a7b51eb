import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { timeAxisOf } from '../../../server/analysis/clock';
import { timesFollowing } from '../../../server/analysis/forecast/future-times';
import { seriesOf } from '../../../server/table/series-of';
import { readText } from '../../tables';

export interface Case {
  name: string;
  past: number[];
  future: number[];
  /** Of the past and the future, where the file has dates. */
  times?: number[];
  /** For the peers and the seasonal naive forecast. MixLens is not told them. */
  periods: number[];
}

/** With `test` false, the last 48 training values stand in for the competition's test rows. */
export function m4Cases(folder: string, test: boolean): Case[] {
  const [train, future] = ['train', 'test'].map((part) =>
    Papa.parse<string[]>(readFileSync(join(folder, `Hourly-${part}.csv`), 'utf8').trim())
      .data.slice(1)
      .map(([name, ...cells]) => ({ name, values: cells.filter(Boolean).map(Number) })),
  );
  return train.map(({ name, values }, k) => ({
    name,
    past: test ? values : values.slice(0, -48),
    future: test ? future[k].values : values.slice(-48),
    periods: [24, 168],
  }));
}

/** File, column, seasons and steps. */
const SEASONAL: [string, string, number[], number][] = [
  ['AirPassengers.csv', '#Passengers', [12], 12],
  ['ausbeer.csv', 'Y', [4], 8],
  ['co2-concentration.csv', 'CO2', [12], 12],
  ['ice_cream_heater.csv', 'heater', [12], 12],
  ['monthly-milk-incomplete.csv', 'Pounds per cow', [12], 12],
  ['wineind.csv', 'Y', [12], 12],
  ['ILINet.csv', '% WEIGHTED ILI', [52], 26],
  ['ILINet.csv', 'TOTAL PATIENTS', [52], 26],
  ['us_gasoline.csv', 'Gasoline', [52], 26],
  ['temps.csv', 'Daily minimum temperatures', [365], 30],
  ['seattle-weather.csv', 'temp_max', [365], 30],
  ['taxi_new_york_passengers.csv', '#Passengers', [48, 336], 48],
  ['taylor.csv', 'Y', [48, 336], 48],
  ['ETTh1.csv', 'HUFL', [24, 168], 48],
  ['ETTh1.csv', 'LULL', [24, 168], 48],
  ['ETTh1.csv', 'OT', [24, 168], 48],
  ['ambient_temperature_system_failure.csv', 'value', [24, 168], 48],
  ['occupancy_6005.csv', 'value', [288], 144],
  ['Twitter_volume_GOOG.csv', 'value', [288], 144],
];
const ORIGINS = 6;
/** The peers take many seconds on more. */
const MOST_ROWS = 4000;

export function seasonalCases(folder: string): Case[] {
  return SEASONAL.flatMap(([file, column, periods, steps]) => {
    const table = readText(readFileSync(join(folder, file), 'utf8'), {}, file);
    const { runs, times: dated } = table.timeline;
    const { values } = seriesOf(table, column);
    const axis = dated && timeAxisOf(table)!.slice();
    axis?.forEach((time, t) => {
      if (Number.isNaN(time))
        axis[t] = timesFollowing(table.timeline, axis.subarray(Math.max(0, t - 24), t), 1)![0];
    });
    // A stride of a horizon and a third puts the origins at different points of the season.
    const stride = Math.min(Math.floor((4 * steps) / 3) + 1, Math.floor(values.length / 16));
    return Array.from({ length: ORIGINS }, (_, k) => {
      const end = values.subarray(0, values.length - steps - k * stride).findLastIndex(Number.isFinite) + 1;
      const start = Math.max(runs.findLast((run) => run.start < end)!.start, end - MOST_ROWS);
      return {
        name: `${file}, ${column}`,
        past: [...values.subarray(start, end)],
        future: [...values.subarray(end, end + steps)],
        times: axis ? [...axis.subarray(start, end + steps)] : undefined,
        periods,
      };
    }).filter(({ past }) => past.length >= 2 * periods.at(-1)!);
  });
}
