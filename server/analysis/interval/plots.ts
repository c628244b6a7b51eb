import { COLOUR, type Plot, type PlotLayer } from '../../contract/reports/plot';
import { formatNumber } from '../../contract/reports/wording';
import type { Bounds } from '../../statistics/intervals/bounds';
import type { Interval } from '../../statistics/intervals/interval';
import { lineThrough } from '../../statistics/intervals/trend';
import { summarise } from '../../statistics/numerics/summary';
import { groupSpans } from '../../statistics/series/series';
import type { Table } from '../../table/table';
import { traceOf } from '../trace';
import { type Figures, formatLevel } from './figures';
import type { Subject } from './subject';

const BAR_REACH = 0.25;
/** Zero is drawn if it lies within this many widths of the interval. */
const ZERO_REACH = 3;

/** The interval beside the one that takes the rows for independent. */
export function comparisonPlot(
  { name, options }: Subject,
  { estimate, independent }: Interval,
  bounds: Bounds,
  { per, factor }: Figures,
): Plot {
  const bar = (label: string, { lower, upper }: Bounds, at: number): PlotLayer => {
    const both = (value: number): number[] => [factor * value, factor * value];
    return {
      label,
      style: 'line',
      x: [at - BAR_REACH, at + BAR_REACH],
      y: both(estimate),
      lower: both(lower),
      upper: both(upper),
    };
  };
  const width = bounds.upper - bounds.lower;
  const ratio = width / (independent.upper - independent.lower);
  const zero: PlotLayer = { label: 'Zero', style: 'dashed', colour: COLOUR.grey, x: [-0.5, 1.5], y: [0, 0] };
  const showsZero = bounds.pValue !== null && Math.abs(estimate) < ZERO_REACH * width;
  return {
    id: 'interval',
    title: `The ${formatLevel(options.level)} interval`,
    sentence: Number.isFinite(ratio)
      ? `Allowing for dependence, it is ${formatNumber(ratio, 2)} times as wide as for independent rows.`
      : 'Independent rows would have left no doubt.',
    x: { label: 'Rows taken as', scale: 'linear', levels: ['dependent', 'independent'] },
    y: { label: `${name}${per}`, scale: 'linear' },
    layers: [
      bar('Allowing for dependence', bounds, 0),
      bar('Ignoring it', independent, 1),
      ...(showsZero ? [zero] : []),
    ],
  };
}

/** The estimate as it lies in the series, at a few positions: a level, a line or two levels. */
function courseOf(
  { series, options, question, comparison }: Subject,
  { estimate, bounds }: Interval,
): Pick<PlotLayer, 'x' | 'y' | 'lower' | 'upper'> | null {
  if (!bounds) return null;
  const { values } = series;
  const ends = [values.findIndex(Number.isFinite), values.findLastIndex(Number.isFinite)];
  if (options.statistic === 'mean' || question.statistic === 'quantile') {
    const band = { lower: ends.map(() => bounds.lower), upper: ends.map(() => bounds.upper) };
    return { x: ends, y: ends.map(() => estimate), ...band };
  }
  if (groupSpans(series).length > 1) return null;
  if (question.statistic === 'trend') {
    const { times } = lineThrough(series, question.clock);
    const { mean } = summarise(values);
    const timed = [times.findIndex(Number.isFinite), times.findLastIndex(Number.isFinite)];
    return { x: timed, y: timed.map((t) => mean + estimate * times[t]) };
  }
  if (comparison?.kind !== 'periods') return null;
  const lastEarlier = comparison.sides.lastIndexOf(0);
  const firstLater = comparison.sides.indexOf(1);
  const { mean } = summarise(values.subarray(0, firstLater));
  return {
    x: [ends[0], lastEarlier, firstLater, ends[1]],
    y: [mean, mean, mean + estimate, mean + estimate],
  };
}

export function seriesPlot(table: Table, subject: Subject, interval: Interval): Plot {
  const { column, series, timing } = subject;
  const { x, y, axis, levels } = traceOf(table, series);
  const course = courseOf(subject, interval);
  const xAt = (position: number): number => (axis === 'time' ? timing.times![position] : position + 1);
  const groups = groupSpans(series).length;
  return {
    id: 'interval-series',
    title: 'The series',
    sentence:
      groups > 1
        ? `The ${groups} series are drawn one after another.`
        : `The rows that ${interval.bounds ? 'the estimate comes from' : 'were judged'}.`,
    x: axis === 'time' ? { label: 'Time', scale: 'time' } : { label: 'Row', scale: 'linear' },
    y: { label: column, scale: 'linear', levels },
    layers: [
      ...(course
        ? [
            {
              ...course,
              label: 'Estimate',
              style: 'line' as const,
              colour: COLOUR.blue,
              x: course.x.map(xAt),
            },
          ]
        : []),
      { label: column, style: 'line', colour: COLOUR.grey, x, y },
    ],
  };
}
