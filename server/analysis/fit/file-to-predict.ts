import { median } from 'd3-array';
import { formatDuration, formatNumber } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import { reachOf } from '../../statistics/regression/inputs';
import type { Table } from '../../table/table';
import { timeAxisOf } from '../clock';
import type { FittedModel } from './fitted-model';

const STEPS_SAMPLED = 2000;
/** Months differ in length by a tenth, so steps count as the same within this factor. */
const SAME_STEP = 1.25;

/** The usual time from one row of a series to the next. */
function usualStep(table: Table): number | undefined {
  const times = timeAxisOf(table);
  if (!times) return undefined;
  const steps: number[] = [];
  for (const { start, end } of table.timeline.runs) {
    const known = times
      .subarray(start, Math.min(end, start + STEPS_SAMPLED))
      .filter((time) => !Number.isNaN(time));
    for (let k = 1; k < known.length && steps.length < STEPS_SAMPLED; k++)
      steps.push(known[k] - known[k - 1]);
  }
  return median(steps.filter((step) => step > 0));
}

/** A lag counts rows, so it means something else where the rows are another time apart. */
function checkTimeStep(fitted: Table, other: Table): void {
  const [own, others] = [fitted, other].map(usualStep);
  if (!own || !others || fitted.timeline.spacing?.kind === 'irregular') return;
  if (Math.max(own / others, others / own) <= SAME_STEP) return;
  const apart = (step: number): string =>
    fitted.timeline.times ? formatDuration(step, { amount: 1, unit: 'millisecond' }) : formatNumber(step);
  throw new UserError(
    `The rows of ${other.files[0].name} are ${apart(others)} apart, and the model's lags are for rows ${apart(own)} apart.`,
    { options: ['predict'] },
  );
}

/** Refuses a file that lacks what the model needs, or whose rows it would misread. */
export function checkAlike({ specification, choices, pace }: FittedModel, fitted: Table, other: Table): void {
  const { inputs, preparation, targetName } = specification;
  const { name } = other.files[0];
  const uses = (...sources: string[]): boolean => inputs.some(({ source }) => sources.includes(source));
  const usesTarget = uses('past', 'response') || preparation.changes.length > 0;
  const absent = [...choices.columns, ...(usesTarget ? [targetName] : [])].find(
    (column) => !other.columns.some((each) => each.name === column),
  );
  if (absent)
    throw new UserError(`${name} has no column "${absent}", which the model needs.`, {
      options: ['predict'],
    });
  const axis = choices.variables.find(({ column }) => column === null);
  const placed = uses('trend', 'season')
    ? pace && timeAxisOf(other)
    : !axis || (axis.time && other.timeline.times);
  if (!placed)
    throw new UserError(
      `The model follows the time, and the rows of ${name} cannot be placed in it. Both files need a time column with a steady step.`,
      { options: ['predict'] },
    );
  if (reachOf(specification) > 0) checkTimeStep(fitted, other);
}
