import type { NaturalUnit } from '../../contract/reports/interval';
import { formatNumber } from '../../contract/reports/wording';
import { extentOf } from '../../statistics/numerics/survey';
import { groupSpans, type Series } from '../../statistics/series/series';
import type { Timeline } from '../../table/table';
import { DURATIONS, type Timing } from '../timing';

const YEAR = DURATIONS.year;
const TREND_UNITS = {
  decade: 10 * YEAR,
  year: YEAR,
  month: DURATIONS.month,
  day: DURATIONS.day,
  hour: DURATIONS.hour,
  minute: DURATIONS.minute,
  second: DURATIONS.second,
};
/** A trend is given in the longest unit that the rows span this many times. */
const UNITS_SPANNED = 3;

export function trendUnit(
  series: Series,
  { rowDuration, axis, axisPerRow }: Timing,
  { spacing, timeColumn }: Timeline,
): NaturalUnit {
  const { min, max } = extentOf(axis ?? series.values);
  const rows = axis ? (max - min) / axisPerRow + 1 : series.values.length / groupSpans(series).length;
  const unit = Object.entries(TREND_UNITS).find(
    ([, length]) => rows * (rowDuration ?? 0) >= UNITS_SPANNED * length,
  );
  if (unit) return { name: unit[0], factor: unit[1] / rowDuration! };
  if (axis && rowDuration === null && spacing?.kind === 'irregular') {
    const span = 10 ** Math.floor(Math.log10((max - min) / UNITS_SPANNED));
    return { name: `${formatNumber(span)} of "${timeColumn}"`, factor: span / axisPerRow };
  }
  const factor = 10 ** Math.max(0, Math.floor(Math.log10(rows / UNITS_SPANNED)));
  return { name: factor === 1 ? 'row' : `${factor.toLocaleString('en')} rows`, factor };
}

/** A Sharpe ratio grows with the root of the values in a year. Holidays and weekends hold none. */
export function sharpeUnit(series: Series, { rowDuration }: Timing, present: number): NaturalUnit | null {
  const positions = series.values.length;
  return rowDuration
    ? { name: 'year', factor: Math.sqrt(((YEAR / rowDuration) * present) / positions) }
    : null;
}
