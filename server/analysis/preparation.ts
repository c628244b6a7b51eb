import { formatNumber, plural } from '../contract/reports/wording';
import { UserError } from '../contract/user-error';
import { DataError } from '../statistics/data-error';
import { type AppliedStep, prepare, type Prepared, type Step } from '../statistics/preparation/steps';
import { seriesOf } from '../table/series-of';
import type { Table } from '../table/table';
import { datesAlong } from './clock';
import type { AnalysisContext } from './context';
import { timingOf } from './timing';

/** A column after its steps. They are resolved once, for every analysis that asks. */
export function preparedColumn(
  table: Table,
  column: string,
  steps: Step[],
  context: AnalysisContext,
): Prepared {
  const compute = (): Prepared => {
    try {
      const series = { ...seriesOf(table, column), dates: timingOf(table).dates };
      return prepare(series, steps, steps.length ? datesAlong(table) : null);
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      throw new UserError(`In "${column}": ${error.message}`, UserError.from(error)!.details);
    }
  };
  return context.remember(JSON.stringify(['prepared', column, steps]), compute, 8 * table.rows);
}

/** What a step found or had to leave out, if anything. */
export function noteOnStep(step: AppliedStep): string | null {
  if (step.kind === 'deseason') {
    const lost = step.undefinedAt
      ? ` Stretches of under two cycles cannot show it, so ${plural(step.undefinedAt, 'row')} had to be left out.`
      : '';
    return `A season of ${formatNumber(step.period, 5)} rows was removed.${lost}`;
  }
  if (step.kind === 'drop-burn-in')
    return step.rows
      ? `The burn-in that was dropped is ${plural(step.rows, 'row')} long.`
      : 'No burn-in was found.';
  return step.undefinedAt
    ? `No log return was taken at ${plural(step.undefinedAt, 'value')} of zero or less.`
    : null;
}
