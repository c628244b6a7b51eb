import { type Assessment, assess } from '../../statistics/assessment/assess';
import type { AppliedStep } from '../../statistics/preparation/steps';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { preparedColumns, type Subject } from './subject';

/** All that is slow to compute about a subject, and small enough to keep. */
export interface Measurement extends Assessment {
  /** Of each column. */
  steps: AppliedStep[][];
}

export function measure(table: Table, subject: Subject, context: AnalysisContext): Measurement {
  return context.remember(`measurement ${JSON.stringify(subject)}`, () => {
    const progress = (): void => context.progress(`Estimating β for ${subject.columns.join(', ')}`);
    progress();
    const prepared = preparedColumns(table, subject, context);
    return {
      ...assess(
        prepared.map(({ series }) => series),
        progress,
      ),
      steps: prepared.map(({ steps }) => steps),
    };
  });
}
