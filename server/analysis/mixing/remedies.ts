import { optionsForSteps, type Step, transformLabels } from '../../contract/options/preparation';
import type { Remedy } from '../../contract/reports/mixing';
import { plural } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import { plainlyDriftsOrCycles } from '../../statistics/mixing/verdict/plain-signs';
import { hasSizes, helps } from '../../statistics/structure/usefulness';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import type { Answer } from './answer';
import { type Measurement, measure } from './measurement';
import { preparedColumns, type Subject } from './subject';

interface Candidate {
  label: string;
  step: Step;
}

/** The likeliest cure first. Each adds a transform to those already applied. */
function candidatesFor(
  { estimate, numeric, positive }: Measurement,
  steps: Step[],
  chains: boolean,
): Candidate[] {
  const applied = steps.map(({ kind }) => kind);
  const then = (step: Step, label = transformLabels[step.kind]): Candidate => ({ label, step });
  const { diagnosis } = estimate;
  // A sampler's draws are stationary or of no use, so their changes answer nothing.
  const changes =
    numeric && !chains
      ? [...(positive ? [then({ kind: 'log-return' })] : []), then({ kind: 'difference' })]
      : [];

  if (diagnosis.verdict === 'periodic')
    return numeric && !chains ? [then({ kind: 'deseason' }), then({ kind: 'difference' })] : [];
  if (diagnosis.verdict !== 'nonstationary') return [];
  switch (diagnosis.cause) {
    case 'burn-in':
    case 'shift': {
      const label = `${diagnosis.cause === 'shift' ? 'Drop the rows before the shift' : 'Drop the burn-in'} (${plural(diagnosis.row, 'row')})`;
      const drop = applied.includes('drop-burn-in')
        ? []
        : [then({ kind: 'drop-burn-in', rows: diagnosis.row }, label)];
      return [...drop, ...changes];
    }
    case 'trend':
      return numeric && !applied.includes('detrend') ? [then({ kind: 'detrend' }), ...changes] : changes;
    case 'counter':
      return changes.toReversed();
    case 'wandering':
      return changes;
    default:
      return applied.includes('drop-burn-in') ? [] : [then({ kind: 'drop-burn-in' })];
  }
}

/** Transforms that were tried and do better than the answer, where that has no sizes. */
export function remediesFor(
  table: Table,
  subject: Subject,
  { measurement, recorded }: Answer,
  context: AnalysisContext,
): Remedy[] {
  if (hasSizes(measurement)) return [];
  const steps = recorded.joint ? subject.steps : recorded.steps[0];
  const works = ({ step }: Candidate): boolean => {
    const tried = { columns: subject.columns, steps: [...steps, step] };
    try {
      if (preparedColumns(table, tried, context).some(({ series }) => plainlyDriftsOrCycles(series)))
        return false;
      return helps(measure(table, tried, context), measurement);
    } catch (error) {
      // A transform that these values do not allow is no remedy.
      if (error instanceof UserError) return false;
      throw error;
    }
  };
  return candidatesFor(recorded, steps, table.timeline.chains)
    .filter(works)
    .map(({ label, step }) => ({ label, options: optionsForSteps([...steps, step]) }));
}
