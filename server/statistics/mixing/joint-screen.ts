import { sort, sum } from 'd3-array';
import { bootstrapLengths } from '../blocks/bootstrap';
import { standardised } from '../numerics/summary';
import { withHolesOf } from '../series/holes';
import type { Series } from '../series/series';
import { excessTable } from './excess-table';

/** How many columns each sign picks. */
const PICKED = 8;

const memoryOf = (series: Series): number => bootstrapLengths(series).stationary;

/** Quick signs of a high β: a long memory in the level or in the spread, and a strong link of any form at lag 1. */
const SIGNS: ((series: Series) => number)[] = [
  memoryOf,
  (series) =>
    memoryOf({ ...series, values: withHolesOf(standardised(series.values).map(Math.abs), series.values) }),
  (series) => sum(excessTable(series, 1).excess.flat(), Math.abs),
];

/** The joint curve is the highest of the columns' own, so of many columns only the likeliest to be highest are fitted. */
export function mostDependent(columns: Series[], progress: () => void): Series[] {
  if (columns.length <= PICKED * SIGNS.length) return columns;
  const picked = SIGNS.flatMap((sign) => {
    progress();
    return sort(columns, (series) => -sign(series)).slice(0, PICKED);
  });
  return columns.filter((series) => picked.includes(series));
}
