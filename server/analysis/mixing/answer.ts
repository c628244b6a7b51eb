import { type Explanation, explain } from '../../statistics/structure/explain';
import type { Series } from '../../statistics/series/series';
import { withFittedPeriod } from '../../statistics/structure/main-period';
import type { Structure } from '../../statistics/structure/structure';
import { type StructureSummary, structureSummary } from '../../statistics/structure/summary';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { datesAlong } from '../clock';
import { type Measurement, measure } from './measurement';
import { removedPhrase } from './structure-words';
import { preparedColumns, type Subject } from './subject';

/** What every view says of a subject. */
export interface Answer {
  /** The remainder's, or the series' own where nothing was removed. */
  measurement: Measurement;
  recorded: Measurement;
  structure: Structure | null;
  summary: StructureSummary;
  /** Such as "a trend and a yearly cycle". */
  removed: string | null;
}

const measureRecorded = (table: Table, { columns, steps }: Subject, context: AnalysisContext): Measurement =>
  measure(table, { columns, steps }, context);

/** About how many arrays as long as the table an explanation holds, for each column. */
const ARRAYS_HELD = 6;

/** The parts row by row. Null where nothing was removed. */
export function explanationFor(table: Table, subject: Subject, context: AnalysisContext): Explanation | null {
  const { structure: choices } = subject;
  if (!choices) return null;
  const compute = (): Explanation | null =>
    explain(
      preparedColumns(table, subject, context).map(({ series }) => series),
      measureRecorded(table, subject, context),
      { times: datesAlong(table), choices },
      () => context.progress(`Looking for trends and seasons in ${subject.columns.join(', ')}`),
    );
  return context.remember(
    `explanation ${JSON.stringify(subject)}`,
    compute,
    ARRAYS_HELD * 8 * table.rows * subject.columns.length,
  );
}

export function answerFor(table: Table, subject: Subject, context: AnalysisContext): Answer {
  return context.remember(`answer ${JSON.stringify(subject)}`, () => {
    const explanation = explanationFor(table, subject, context);
    const measured = measureRecorded(table, subject, context);
    const recorded =
      measured.estimate.season === null
        ? measured
        : withFittedPeriod(
            measured,
            preparedColumns(table, subject, context)[0].series,
            datesAlong(table),
            explanation?.structure ?? null,
          );
    return {
      measurement: explanation
        ? withFittedPeriod(
            { ...recorded, ...explanation.assessment },
            explanation.decompositions[0].remainder,
            datesAlong(table),
            null,
          )
        : recorded,
      recorded,
      structure: explanation?.structure ?? null,
      summary: structureSummary(explanation),
      removed: explanation && removedPhrase(explanation.structure),
    };
  });
}

/** The series that the answer's measurement is of. */
export function answeredColumns(table: Table, subject: Subject, context: AnalysisContext): Series[] {
  return answerFor(table, subject, context).structure
    ? explanationFor(table, subject, context)!.decompositions.map(({ remainder }) => remainder)
    : preparedColumns(table, subject, context).map(({ series }) => series);
}
