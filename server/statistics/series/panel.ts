import { sum } from 'd3-array';
import { summarise } from '../numerics/summary';
import { minus } from './arithmetic';
import { withoutHoles } from './holes';
import { earlierValues, rowsSinceStart } from './positions';
import { groupSpans, type Series } from './series';

/** A series whose groups may run side by side. */
export interface DatedSeries extends Series {
  /**
   * For each position, a whole number from 0 that is equal where the groups share a date. Without it, the groups
   * of a panel are taken to start together.
   */
  dates?: ArrayLike<number>;
}

/** Chains share a factor when their steps' cross products are this many standard errors above 0. */
const COMMON_FACTOR = 3;

export function datesOf(series: DatedSeries): ArrayLike<number> {
  return series.dates ?? new Int32Array(rowsSinceStart(series));
}

export function centredByGroup(series: Series): Float64Array {
  const centred = series.values.slice();
  for (const { start, end } of groupSpans(series)) {
    const { mean } = summarise(centred.subarray(start, end));
    for (let t = start; t < end; t++) centred[t] -= mean;
  }
  return centred;
}

/** The total of all groups at each date, which carries whatever they share (Driscoll and Kraay 1998). NaN where none has a value. */
export function totalsByDate(series: DatedSeries): Float64Array {
  const { values } = series;
  const dates = datesOf(series);
  let last = 0;
  for (let t = 0; t < values.length; t++) if (dates[t] > last) last = dates[t];
  const totals = new Float64Array(last + 1).fill(NaN);
  for (let t = 0; t < values.length; t++)
    if (values[t] === values[t]) totals[dates[t]] = (totals[dates[t]] || 0) + values[t];
  return totals;
}

/** Steps from row to row are nearly white, so the variance of their totals by date shows any factor in common. */
function moveTogether(series: DatedSeries): boolean {
  const steps = minus(series.values, earlierValues(series, 1));
  const totals = totalsByDate({ ...series, values: steps });
  const squares = totalsByDate({ ...series, values: steps.map((step) => step * step) });
  const crossProducts = withoutHoles(totals.map((total, date) => total * total - squares[date]));
  return sum(crossProducts) > COMMON_FACTOR * Math.sqrt(sum(crossProducts, (product) => product * product));
}

/** Whether the groups must be added up by date: they are different things, or chains that are not independent. */
export function isPanel(series: DatedSeries): boolean {
  const { runs, chains } = series;
  return runs.some(({ group }) => group !== runs[0].group) && (!chains || moveTogether(series));
}
