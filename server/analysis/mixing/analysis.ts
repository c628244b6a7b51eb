import { resolveOptions } from '../../contract/options/definition';
import { type MixingOptions, mixingOptions, type ResolvedMixingOptions } from '../../contract/options/mixing';
import { shownSeries } from '../../contract/reports/answer';
import type { MixingReport, SeriesReport } from '../../contract/reports/mixing';
import { formatCount, plural } from '../../contract/reports/wording';
import { snippetsFor } from '../../export/snippets';
import { lagsToShow } from '../../statistics/mixing/lags-to-show';
import { autocorrelation } from '../../statistics/series/autocorrelation';
import type { Series } from '../../statistics/series/series';
import { structureSummary } from '../../statistics/structure/summary';
import { defaultColumn } from '../../table/default-column';
import type { Table } from '../../table/table';
import type { Analysis } from '../analysis';
import type { AnalysisContext } from '../context';
import { jointReport } from '../lead-lag/joint';
import { answeredColumns, answerFor, explanationFor } from './answer';
import { blockAdvice } from './block-advice';
import { type Curves, defaultCurves, histogramCurves } from './curves';
import { curveTable } from './curve-table';
import { foldTable } from './fold-table';
import type { Measurement } from './measurement';
import { seriesParts } from './parts';
import { partsTable } from './parts-table';
import { remediesFor } from './remedies';
import { removedParts } from './removed-parts';
import { findingsOf, summaryOf } from './sentences';
import { structurePlots } from './structure-plots';
import { answerSentence, sizesCaveat } from './structure-words';
import { preparedColumns, type Subject, subjectsOf } from './subject';
import { traceOf } from '../trace';

type Drawings = Curves & Pick<SeriesReport, 'acf' | 'trace'>;

/** The series as given, or its remainder. */
interface Entry {
  measurement: Measurement;
  columns: () => Series[];
  /** What was removed to get it. */
  removed: string | null;
}

/** All that needs the rows again. δ and the horizon play no part in it, so changing them recomputes nothing. */
function drawings(
  table: Table,
  subject: Subject,
  entry: Entry,
  options: ResolvedMixingOptions,
  context: AnalysisContext,
): Drawings {
  const { estimate, bootstrap } = entry.measurement;
  const { method, maxLag, window, bins, binning } = options;
  const key = JSON.stringify(['drawings', subject, entry.removed, method, maxLag, window, bins, binning]);
  return context.remember(key, () => {
    const columns = entry.columns();
    const lags = maxLag ?? lagsToShow(estimate);
    const counting = (fraction: number): void => context.progress('Counting pairs of windows', fraction);
    const curves =
      method === 'histogram' && estimate.verdict !== 'constant'
        ? histogramCurves(columns, estimate, options, lags, counting)
        : defaultCurves(estimate, lags, context.textOnly);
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

/** An entry as if it had no structure. */
function entryReport(
  table: Table,
  subject: Subject,
  entry: Entry,
  options: ResolvedMixingOptions,
  context: AnalysisContext,
): SeriesReport {
  const { measurement, removed } = entry;
  const { n, verdict, diagnosis, season, decay } = measurement.estimate;
  const { step } = table.timeline;
  const advice = blockAdvice(table, subject.columns[0], measurement, options);
  const findings = [...findingsOf(measurement, step), ...(advice?.cautions ?? [])];
  if (verdict !== 'constant' && (options.maxLag ?? 0) >= n) {
    findings.push(
      `The largest lag, ${formatCount(options.maxLag!)}, is beyond the series' ${plural(n, 'row')}: that far, the curve is only the model's.`,
    );
  }
  const about = {
    column: subject.columns.join(' + '),
    transforms: subject.steps.map(({ kind }) => kind),
    removed,
  };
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
    remedies: [],
    period: season,
    rowsNeeded: 'rowsNeeded' in diagnosis ? Math.ceil(diagnosis.rowsNeeded) : null,
    ess: measurement.ess,
    essMean: measurement.essMean,
    rhat: measurement.rhat,
    ...sizes,
    snippets: snippetsFor({ ...about, ...sizes }),
    decay,
    method: options.method,
    ...drawings(table, subject, entry, options, context),
    structure: structureSummary(null),
    remainder: null,
    removedParts: [],
    structurePlots: [],
    joint: null,
  };
}

function seriesReport(
  table: Table,
  subject: Subject,
  options: ResolvedMixingOptions,
  context: AnalysisContext,
): SeriesReport {
  const answer = answerFor(table, subject, context);
  const { measurement, recorded, structure, removed } = answer;
  const given = (): Series[] => preparedColumns(table, subject, context).map(({ series }) => series);
  const report = {
    ...entryReport(
      table,
      subject,
      { measurement: recorded, columns: given, removed: null },
      options,
      context,
    ),
    joint: jointReport(table, subject, context),
    remedies: remediesFor(table, subject, answer, context),
  };
  if (!structure) return report;
  const columns = (): Series[] => answeredColumns(table, subject, context);
  const remainder = entryReport(table, subject, { measurement, columns, removed }, options, context);
  return {
    ...report,
    structure: answer.summary,
    remainder: {
      ...remainder,
      findings: [...remainder.findings, ...(remainder.blocks ? [sizesCaveat(structure)] : [])],
      summary: answerSentence(answer, table.timeline.step),
    },
    removed,
    removedParts: removedParts(structure, subject.steps, recorded.groups),
    structurePlots: context.textOnly
      ? []
      : context.remember(`structure plots ${JSON.stringify(subject)}`, () =>
          structurePlots(
            table,
            subject.columns[0],
            given()[0],
            explanationFor(table, subject, context)!.decompositions[0],
          ),
        ),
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
      tables: {
        curve: () => curveTable(report),
        folds: () => foldTable(table, shownSeries(report.series[0])),
        parts: () => partsTable(table, subjectsOf(table, options)[0], context),
      },
    };
  },
};
