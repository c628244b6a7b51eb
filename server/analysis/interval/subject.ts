import type { ResolvedIntervalOptions } from '../../contract/options/interval';
import { stepsOf } from '../../contract/options/preparation';
import { formatNumber } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import type { Question } from '../../statistics/intervals/error-model';
import type { DatedSeries } from '../../statistics/series/panel';
import type { AppliedStep } from '../../statistics/preparation/steps';
import { columnNamed } from '../../table/series-of';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { preparedColumn } from '../preparation';
import { type Comparison, comparisonOf } from './comparison';
import { rowTimesOf, type Timing, timingOf } from '../timing';

/** What one interval is about, with the options resolved against the table. */
export interface Subject {
  column: string;
  options: ResolvedIntervalOptions;
  series: DatedSeries;
  steps: AppliedStep[];
  timing: Timing;
  question: Question;
  comparison: Comparison | null;
  /** The statistic in a few words: "5% quantile". */
  name: string;
}

function questionOf(
  table: Table,
  { options, timing, comparison }: Pick<Subject, 'options' | 'timing' | 'comparison'>,
  numbersOf: (column: string) => Float64Array,
): Question {
  const { statistic, probability, with: other } = options;
  switch (statistic) {
    case 'median':
      return { statistic: 'quantile', probability: 0.5 };
    case 'quantile':
      if (probability === undefined)
        throw new UserError('A quantile needs its probability, such as 0.05.', { options: ['probability'] });
      return { statistic, probability };
    case 'trend':
      return { statistic, clock: rowTimesOf(table, timing) };
    case 'correlation':
      if (other === undefined)
        throw new UserError('A correlation needs a second column.', { options: ['with'] });
      return { statistic, other: numbersOf(other) };
    case 'difference':
      return comparison
        ? { statistic, sides: comparison.sides, of: comparison.kind }
        : { statistic, other: numbersOf(other!) };
    default:
      return { statistic };
  }
}

function nameOf({ statistic, probability }: ResolvedIntervalOptions, { levels }: DatedSeries): string {
  if (statistic === 'mean' && levels) return `share of "${levels.at(-1)}"`;
  if (statistic === 'quantile') return `${formatNumber(100 * probability!, 6)}% quantile`;
  return statistic === 'sd' ? 'SD' : statistic === 'sharpe' ? 'Sharpe ratio' : statistic;
}

export function subjectOf(
  table: Table,
  column: string,
  options: ResolvedIntervalOptions,
  context: AnalysisContext,
): Subject {
  const prepared = (name: string): ReturnType<typeof preparedColumn> => {
    const option = name === column ? 'columns' : 'with';
    if (columnNamed(table, name).kind === 'time')
      throw new UserError(`"${name}" holds times, and an interval needs numbers.`, { options: [option] });
    const result = preparedColumn(table, name, stepsOf(options), context);
    const { levels = [] } = result.series;
    if (levels.length > 2)
      throw new UserError(`"${name}" holds ${levels.length} categories, and an interval needs numbers.`, {
        options: [option],
      });
    return result;
  };
  if (options.with === column)
    throw new UserError(`"${column}" cannot be compared with itself.`, { options: ['with'] });
  const timing = timingOf(table);
  const { series: given, steps } = prepared(column);
  const series = { ...given, dates: timing.dates };
  const comparison = options.statistic === 'difference' ? comparisonOf(table, series, timing, options) : null;
  const question = questionOf(table, { options, timing, comparison }, (name) => prepared(name).series.values);
  return { column, options, series, steps, timing, question, comparison, name: nameOf(options, series) };
}
