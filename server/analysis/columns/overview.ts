import { resolveOptions } from '../../contract/options/definition';
import { type MixingOptions, mixingOptions } from '../../contract/options/mixing';
import type { ColumnOverview } from '../../contract/reports/mixing';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { answerFor } from '../mixing/answer';
import { blockAdvice } from '../mixing/block-advice';
import { answerSentence } from '../mixing/structure-words';
import { subjectsOf } from '../mixing/subject';

const SPARK_POINTS = 24;

/** One column at a glance, with the default estimator. */
export function overview(
  table: Table,
  column: string,
  given: MixingOptions,
  context: AnalysisContext,
): ColumnOverview {
  const options = resolveOptions(mixingOptions, given);
  const [subject] = subjectsOf(table, { ...options, columns: [column] });
  const answer = answerFor(table, subject, context);
  const { measurement } = answer;
  const { verdict, curve, n } = measurement.estimate;
  const blocks = blockAdvice(table, column, measurement, options)?.blocks ?? null;
  const stride = Math.ceil(Math.min(blocks?.thinning ?? n, n / 4 + 1) / SPARK_POINTS);
  const points = verdict === 'constant' ? 0 : SPARK_POINTS;
  return {
    column,
    verdict,
    summary: answerSentence(answer, table.timeline.step),
    spark: Array.from({ length: points }, (_, k) => curve.at(1 + k * stride)),
    sparkLags: 1 + (SPARK_POINTS - 1) * stride,
    memory: blocks && blocks.thinning < n ? blocks.thinning : null,
    ess: measurement.ess,
    blocks,
  };
}
