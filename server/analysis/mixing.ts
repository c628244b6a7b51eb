import { dependenceMap } from '../mixing/dependence-map';
import { resolveOptions } from '../options/definition';
import { type MixingOptions, mixingOptions, type ResolvedMixingOptions } from '../options/mixing';
import type { DependenceMap, MixingReport, SeriesReport } from '../reports/mixing';
import { formatCount, plural } from '../reports/wording';
import { autocorrelation } from '../series/autocorrelation';
import type { Table } from '../table/table';
import type { AnalysisContext } from './context';
import { blockAdvice } from './mixing/block-advice';
import { type Curves, defaultCurves, histogramCurves, lagsToShow } from './mixing/curves';
import { type Measurement, measure } from './mixing/measurement';
import { remediesFor } from './mixing/remedies';
import { findingsOf, summaryOf } from './mixing/sentences';
import { type Subject, subjectsOf, transformedSeries } from './mixing/subject';
import { traceOf } from './trace';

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
    const { columns } = transformedSeries(table, subject);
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
  const advice = blockAdvice(measurement, options.delta, options.horizon);
  const findings = findingsOf(measurement, step);
  if (verdict !== 'constant' && (options.maxLag ?? 0) >= n) {
    findings.push(
      `The largest lag, ${formatCount(options.maxLag!)}, is beyond the series' ${plural(n, 'row')}: that far, the curve is only the model's.`,
    );
  }
  return {
    column: subject.columns.join(' + '),
    transforms: subject.transforms,
    n,
    groups: measurement.groups,
    step,
    verdict,
    summary: summaryOf(measurement, step),
    findings,
    remedies: remediesFor(measurement, subject.transforms),
    period: season,
    rowsNeeded: 'rowsNeeded' in diagnosis ? Math.ceil(diagnosis.rowsNeeded) : null,
    ess: measurement.ess,
    rhat: measurement.rhat,
    blocks: advice?.blocks ?? null,
    blockDetails: advice?.details ?? null,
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

/** Where the first chosen column's dependence lies at one lag. */
export function dependenceAt(table: Table, given: MixingOptions, lag: number): DependenceMap {
  const [subject] = subjectsOf(table, resolveOptions(mixingOptions, given));
  return dependenceMap(transformedSeries(table, subject).columns[0], lag);
}
