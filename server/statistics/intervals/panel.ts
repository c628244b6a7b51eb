import { sum } from 'd3-array';
import { summarise } from '../numerics/summary';
import { minus } from '../series/arithmetic';
import { presenceOf, withoutHoles } from '../series/holes';
import { earlierValues, rowsSinceStart } from '../series/positions';
import { groupSpans, type Series } from '../series/series';
import { cosineSums } from './cosines';
import type { Variance } from './long-run-variance';

/** A series whose groups may run side by side. */
export interface DatedSeries extends Series {
  /**
   * For each position, a whole number from 0 that is equal where the groups share a date. Without it, the groups
   * of a panel are taken to start together.
   */
  dates?: ArrayLike<number>;
}

/** A group's own slow variation is measured on this many cosines. */
const OWN_TERMS = 4;
/** The groups differ in level when their totals' excess variance is this many standard errors, on a cube-root scale. */
const LEVELS_DIFFER = 1.645;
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

/**
 * What lasting differences between the groups add to the variance of the total. They cancel in the totals by date.
 * It is the variance between the groups' totals less what their own slow variation explains, as in two-way
 * clustering (Thompson 2011). Null where the excess may be chance.
 */
export function varianceBetweenGroups(series: DatedSeries): Variance | null {
  const { values } = series;
  const dates = datesOf(series);
  const totals = totalsByDate({ ...series, dates });
  const counts = totalsByDate({ ...series, dates, values: presenceOf(values) });
  let between = 0;
  let within = 0;
  let groups = 0;
  for (const { start, end } of groupSpans(series)) {
    const own = withoutHoles(
      values
        .subarray(start, end)
        .map((value, t) => value - totals[dates[start + t]] / counts[dates[start + t]]),
    );
    if (own.length === 0) continue;
    const terms = Math.min(OWN_TERMS, own.length - 1);
    between += sum(own) ** 2;
    if (terms) within += sum(cosineSums(own, terms), (each) => each ** 2) / terms;
    groups++;
  }
  const degreesOfFreedom = groups - 1;
  const chance = Math.sqrt((2 * (1 + 1 / OWN_TERMS)) / (9 * degreesOfFreedom));
  if (!(between > within * (1 + LEVELS_DIFFER * chance) ** 3)) return null;
  return { variance: ((between - within) * groups) / degreesOfFreedom, degreesOfFreedom };
}
