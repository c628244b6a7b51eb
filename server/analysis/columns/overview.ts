import { overviewKey, overviewOptions } from '../../contract/options/columns';
import { resolveOptions } from '../../contract/options/definition';
import { type MixingOptions, mixingOptions } from '../../contract/options/mixing';
import { answerOf, type ColumnOverview } from '../../contract/reports/columns';
import { columnFigures } from '../../statistics/assessment/column-figures';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { passingSpellSentence } from '../groups/sentences';
import { answerFor } from '../mixing/answer';
import { blockAdvice } from '../mixing/block-advice';
import { answerSentence } from '../mixing/structure-words';
import { preparedColumns, subjectsOf } from '../mixing/subject';

const SPARK_POINTS = 24;

function overviewOf(
  table: Table,
  column: string,
  given: MixingOptions,
  context: AnalysisContext,
): ColumnOverview {
  const options = resolveOptions(mixingOptions, overviewOptions(given));
  const [subject] = subjectsOf(table, { ...options, columns: [column] });
  const answer = answerFor(table, subject, context);
  const { measurement, recorded, structure, removed } = answer;
  const { verdict, curve, n } = measurement.estimate;
  const figures = columnFigures({
    series: preparedColumns(table, subject, context)[0].series,
    recorded,
    structure: answer.summary,
    remainder: structure && measurement,
    sizesOf: (assessment) =>
      blockAdvice(table, column, { ...recorded, ...assessment }, options)?.blocks ?? null,
  });
  const stride = Math.ceil(Math.min(answerOf(figures).memory ?? n, n / 4 + 1) / SPARK_POINTS);
  const points = verdict === 'constant' ? 0 : SPARK_POINTS;
  return {
    column,
    ...figures,
    summary: answerSentence(answer, table.timeline.step),
    sticks: passingSpellSentence(recorded),
    removed,
    spark: Array.from({ length: points }, (_, k) => curve.at(1 + k * stride)),
    sparkLags: 1 + (SPARK_POINTS - 1) * stride,
  };
}

/** One column at a glance, with the default estimator and no drawing. */
export function overview(
  table: Table,
  column: string,
  given: MixingOptions,
  context: AnalysisContext,
): ColumnOverview {
  return context.remember(overviewKey(column, given), () => overviewOf(table, column, given, context));
}
