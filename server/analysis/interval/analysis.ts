import { resolveOptions } from '../../contract/options/definition';
import { intervalOptions, type ResolvedIntervalOptions } from '../../contract/options/interval';
import { stepsOf } from '../../contract/options/preparation';
import type { IntervalEntry, IntervalReport } from '../../contract/reports/interval';
import type { Part } from '../../contract/reports/parts';
import { UserError } from '../../contract/user-error';
import type { CsvTable } from '../../export/csv';
import { intervalOf } from '../../statistics/intervals/interval';
import { resultOf } from '../../statistics/library/interval';
import { defaultColumn } from '../../table/default-column';
import type { Table } from '../../table/table';
import type { Analysis } from '../analysis';
import type { AnalysisContext } from '../context';
import { leadLagParts } from '../lead-lag/parts';
import { leadLagReport } from '../lead-lag/report';
import { figuresOf } from './figures';
import { comparisonPlot, seriesPlot } from './plots';
import { factsOf, findingsOf, remediesFor, summaryOf, titleOf } from './sentences';
import { intervalSnippets } from './snippets';
import { subjectOf } from './subject';
import { sharpeUnit, trendUnit } from './units';

function entryOf(
  table: Table,
  column: string,
  options: ResolvedIntervalOptions,
  context: AnalysisContext,
): IntervalEntry {
  context.progress(`Estimating the interval for ${column}`);
  const { statistic, level } = options;
  const subject = subjectOf(table, column, options, context);
  const { series, question, timing, steps } = subject;
  const interval = intervalOf(series, question, { level, times: timing.times });
  const { bounds, n } = interval;
  const unit =
    statistic === 'trend'
      ? trendUnit(series, timing, table.timeline)
      : statistic === 'sharpe'
        ? sharpeUnit(series, timing, n)
        : null;
  const figures = figuresOf(interval, unit);
  const leadLag =
    statistic === 'correlation'
      ? leadLagReport(table, [column, options.with!], stepsOf(options), context)
      : null;
  return {
    column,
    ...resultOf(statistic, interval),
    transforms: steps.map(({ kind }) => kind),
    level,
    title: titleOf(subject),
    unit,
    summary: summaryOf(subject, interval, figures),
    findings: findingsOf(table, subject, interval, figures),
    remedies: remediesFor(subject, interval),
    facts: factsOf(table, subject, interval, figures),
    plots: [
      ...(bounds ? [comparisonPlot(subject, interval, bounds, figures)] : []),
      seriesPlot(table, subject, interval),
    ],
    snippets: intervalSnippets(subject, interval),
    leadLag,
  };
}

function partsOf({ title, summary, findings, remedies, facts, plots, leadLag }: IntervalEntry): Part[] {
  return [
    { type: 'lead', title, summary, findings },
    { type: 'choices', choices: remedies },
    { type: 'facts', facts },
    ...plots.map((plot): Part => ({ type: 'plot', plot })),
    ...leadLagParts(leadLag),
  ];
}

function intervalTable({ intervals }: IntervalReport): CsvTable {
  return {
    header: [
      'column',
      'statistic',
      'level',
      'n',
      'estimate',
      'lower',
      'upper',
      'standard_error',
      'p_value',
      'block_length',
    ],
    rows: () =>
      intervals.map((each) => [
        each.column,
        each.statistic,
        each.level,
        each.n,
        each.estimate,
        each.lower,
        each.upper,
        each.standardError,
        each.pValue,
        each.blockLength,
      ]),
  };
}

function columnsOf(table: Table, named: string[] = []): string[] {
  return named.length ? [...new Set(named)] : [defaultColumn(table)].filter((name) => name !== null);
}

export const analysis: Analysis<'interval'> = {
  columnsNeeded: (head, options) => [
    ...columnsOf(head, options.columns),
    ...(options.with ? [options.with] : []),
  ],
  run(table, given, context) {
    const options = resolveOptions(intervalOptions, given);
    const columns = columnsOf(table, options.columns);
    if (columns.length === 0) throw new UserError('The file has no column of numbers to analyse.');
    const intervals = columns.map((column) =>
      context.remember(JSON.stringify(['interval', column, options]), () =>
        entryOf(table, column, options, context),
      ),
    );
    const report = { intervals, notes: table.notes };
    return {
      report,
      parts: () => intervals.flatMap(partsOf),
      tables: { intervals: () => intervalTable(report) },
    };
  },
};
