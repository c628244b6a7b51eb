import { sum } from 'd3-array';
import { presenceOf, withoutHoles } from '../series/holes';
import { type DatedSeries, datesOf, totalsByDate } from '../series/panel';
import { groupSpans } from '../series/series';
import { cosineSums } from './cosines';
import type { Variance } from './long-run-variance';

/** A group's own slow variation is measured on this many cosines. */
const OWN_TERMS = 4;
/** The groups differ in level when their totals' excess variance is this many standard errors, on a cube-root scale. */
const LEVELS_DIFFER = 1.645;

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
