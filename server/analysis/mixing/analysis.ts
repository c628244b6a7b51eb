import { resolveOptions } from '../../contract/options/definition';
import { type MixingOptions, mixingOptions, type ResolvedMixingOptions } from '../../contract/options/mixing';
import type { MixingReport, SeriesReport } from '../../contract/reports/mixing';
import { formatCount, plural } from '../../contract/reports/wording';
import { snippetsFor } from '../../export/snippets';
import { lagsToShow } from '../../statistics/mixing/lags-to-show';
import { autocorrelation } from '../../statistics/series/autocorrelation';
import { defaultColumn } from '../../table/default-column';
import type { Table } from '../../table/table';
import type { Analysis } from '../analysis';
import type { AnalysisContext } from '../context';
import { blockAdvice } from './block-advice';
import { type Curves, defaultCurves, histogramCurves } from './curves';
import { curveTable } from './curve-table';
import { foldTable } from './fold-table';
import { type Measurement, measure } from './measurement';
import { seriesParts } from './parts';
import { remediesFor } from './remedies';
import { findingsOf, summaryOf } from './sentences';
import { preparedColumns, type Subject, subjectsOf } from './subject';
import { traceOf } from '../trace';

type Drawings = Curves & Pick<SeriesReport, 'acf' | 'trace'>;

/** All that needs the rows again. δ and the horizon play no part in it, so changing them recomputes nothing. */
function drawings(
  table: Table,
  subject: Subject,
  { estimate, bootstrap }: Measurement,
  options: ResolvedMixingOptions,
  context: AnalysisContext,
): Drawings {
  const { method, maxLag, window, bins, binning } = options;
  const key = JSON.stringify(['drawings', subject, method, maxLag, window, bins, binning]);
  return context.remember(key, () => {
    const columns = preparedColumns(table, subject, context).map(({ series }) => series);
    const lags = maxLag ?? lagsToShow(estimate);
    const counting = (fraction: number): void => context.progress('Counting pairs of windows', fraction);
    const curves =
      method === 'histogram' && estimate.verdict !== 'constant'
        ? histogramCurves(columns, estimate, options, lags, counting)
        : defaultCurves(estimate, lags);
    const correlates = columns.length === 1 && (columns[0].levels?.length ?? 0) <= 2;
    const acf = correlates
      ? autocorrelation(
          columns[0],
          curves.beta.length,
          estimate.withinGroups ? undefined : bootstrap.sums,
        ).map(Math.abs)
      : [];
    return { ...curves, acf, trace: traceOf(table, columns[0]) };
  });
}

function seriesReport(
  table: Table,
  subject: Subject,
  options: ResolvedMixingOptions,
  context: AnalysisContext,
): SeriesReport {
  const measurement = measure(table, subject, context);
  const { n, verdict, diagnosis, season, decay } = measurement.estimate;
  const { step } = table.timeline;
  const advice = blockAdvice(table, subject.columns[0], measurement, options);
  const findings = [...findingsOf(measurement, step), ...(advice?.cautions ?? [])];
  if (verdict !== 'constant' && (options.maxLag ?? 0) >= n) {
    findings.push(
      `The largest lag, ${formatCount(options.maxLag!)}, is beyond the series' ${plural(n, 'row')}: that far, the curve is only the model's.`,
    );
  }
  const about = { column: subject.columns.join(' + '), transforms: subject.steps.map(({ kind }) => kind) };
  const sizes = { blocks: advice?.blocks ?? null, blockDetails: advice?.details ?? null };
  return {
    ...about,
    n,
    groups: measurement.groups,
    step,
    verdict,
    checks: measurement.estimate.checks,
    summary: summaryOf(measurement, step),
    findings,
    remedies: remediesFor(measurement, measurement.joint ? subject.steps : measurement.steps[0]),
    period: season,
    rowsNeeded: 'rowsNeeded' in diagnosis ? Math.ceil(diagnosis.rowsNeeded) : null,
    ess: measurement.ess,
    rhat: measurement.rhat,
    ...sizes,
    snippets: snippetsFor({ ...about, ...sizes }),
    decay,
    method: options.method,
    ...drawings(table, subject, measurement, options, context),
  };
}

/** The verdict, β curve and block sizes of each chosen column. */
export function mixing(table: Table, given: MixingOptions, context: AnalysisContext): MixingReport {
  const options = resolveOptions(mixingOptions, given);
  const series = subjectsOf(table, options).map((subject) => seriesReport(table, subject, options, context));
  return { series, notes: table.notes };
}

export const analysis: Analysis<'mixing'> = {
  columnsNeeded: (head, { columns }) => columns ?? [defaultColumn(head) ?? ''],
  run(table, options, context) {
    const report = mixing(table, options, context);
    return {
      report,
      parts: () => report.series.flatMap(seriesParts),
      tables: { curve: () => curveTable(report), folds: () => foldTable(table, report.series[0]) },
    };
  },
};
