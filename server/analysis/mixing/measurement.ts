import { type Assessment, assess } from '../../statistics/assessment/assess';
import type { AppliedStep, Prepared } from '../../statistics/preparation/steps';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { preparedColumns, type Subject } from './subject';

/** All that is slow to compute about a subject, and small enough to keep. */
export interface Measurement extends Assessment {
  /** Of each column. */
  steps: AppliedStep[][];
  /** Of the groups that were analysed, in order. */
  groupNames: string[];
}

function measurementOf(table: Table, prepared: Prepared[], progress: () => void): Measurement {
  const assessment = assess(
    prepared.map(({ series }) => series),
    progress,
  );
  return {
    ...assessment,
    steps: prepared.map(({ steps }) => steps),
    groupNames: namesOfGroups(table, assessment.groups),
  };
}

/** Where a choice of lines has left some groups out, the rest are numbered. */
export function namesOfGroups({ timeline: { groupNames } }: Table, count: number): string[] {
  return groupNames.length === count ? groupNames : Array.from({ length: count }, (_, k) => String(k + 1));
}

export function measure(table: Table, subject: Subject, context: AnalysisContext): Measurement {
  return context.remember(`measurement ${JSON.stringify(subject)}`, () => {
    const progress = (): void => context.progress(`Estimating β for ${subject.columns.join(', ')}`);
    progress();
    return measurementOf(table, preparedColumns(table, subject, context), progress);
  });
}
