import { max } from 'd3-array';
import {
  chosenColumns,
  type ColumnsOptions,
  columnsOptions,
  listedColumns,
  type ResolvedColumnsOptions,
} from '../../contract/options/columns';
import { resolveOptions } from '../../contract/options/definition';
import { optionsForSteps, stepsOf } from '../../contract/options/preparation';
import { answerOf, type ColumnOverview, type ColumnsReport } from '../../contract/reports/columns';
import { overviewTable } from '../../contract/reports/columns-table';
import type { Remedy } from '../../contract/reports/mixing';
import type { Part } from '../../contract/reports/parts';
import { plural } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import type { CsvTable } from '../../export/csv';
import { commonGap } from '../../statistics/assessment/common-gap';
import { groupSpans } from '../../statistics/series/series';
import { columnNamed } from '../../table/series-of';
import type { Table } from '../../table/table';
import type { Analysis } from '../analysis';
import type { AnalysisContext } from '../context';
import { namesOfGroups } from '../mixing/measurement';
import { preparedColumn } from '../preparation';
import { overview } from './overview';
import { chainPlots } from './plots';
import { findingsOf, summaryOf, worstColumn } from './sentences';

type Rows = Pick<ColumnsReport, 'series' | 'failed'>;

/** A column that cannot be analysed holds back no other. */
function rowsOf(table: Table, options: ResolvedColumnsOptions, context: AnalysisContext): Rows {
  const names = chosenColumns(table.columns, options);
  const rows: Rows = { series: [], failed: [] };
  for (const [index, column] of names.entries()) {
    const progress = (): void => context.progress('Analysing the columns', index / names.length);
    try {
      rows.series.push(overview(table, column, options, { ...context, progress }));
    } catch (error) {
      const known = UserError.from(error);
      if (!known) throw error;
      rows.failed.push({ column, reason: known.message });
    }
  }
  return rows;
}

/** Draws are dropped from all columns alike, so the longest burn-in counts. */
function burnInRemedies(rows: ColumnOverview[], options: ResolvedColumnsOptions): Remedy[] {
  const burnIn = max(rows, (row) => row.burnIn);
  if (!burnIn) return [];
  const steps = stepsOf(options).filter(({ kind }) => kind !== 'drop-burn-in');
  return [
    {
      label: `Drop the burn-in (${plural(burnIn, 'draw')})`,
      options: optionsForSteps([...steps, { kind: 'drop-burn-in', rows: burnIn }]),
    },
  ];
}

/** The figures of each chosen column, and what holds for all of them. */
export function columns(table: Table, given: ColumnsOptions, context: AnalysisContext): ColumnsReport {
  const options = resolveOptions(columnsOptions, given);
  const { horizon, plot = [], without = [], columns: named = [] } = options;
  for (const name of [...named, ...without, ...plot]) columnNamed(table, name);
  const steps = stepsOf(options);
  const { step, runs, chains } = table.timeline;
  const groups = groupSpans({ values: new Float64Array(), runs }).length;

  const found = rowsOf(table, options, context);
  const gap = commonGap(found.series, horizon);
  const narrowed = found.series.length + found.failed.length < listedColumns(table.columns).length;
  const rows = { ...found, gap, narrowed };
  const setting = { step, horizon, chains: chains ? groups : 0 };
  const worst = chains ? worstColumn(rows) : undefined;
  const plotted = plot.length || !worst ? plot : [worst.column];
  return {
    summary: summaryOf(rows, setting),
    findings: findingsOf(rows, setting),
    remedies: chains ? burnInRemedies(rows.series, options) : [],
    ...found,
    gap,
    plotted,
    plots: plotted.flatMap((column) =>
      chainPlots(column, preparedColumn(table, column, steps, context).series, namesOfGroups(table, groups)),
    ),
    notes: table.notes,
  };
}

function partsOf({ summary, findings, remedies, series, failed, plots }: ColumnsReport): Part[] {
  return [
    { type: 'lead', title: plural(series.length + failed.length, 'column'), summary, findings },
    { type: 'choices', choices: remedies },
    { type: 'table', table: overviewTable(series) },
    { type: 'text', sentences: failed.map(({ reason }) => reason) },
    ...plots.map((plot): Part => ({ type: 'plot', plot })),
  ];
}

/** Named as Stan's posterior package and ArviZ name them, where they have the figure. */
const CSV_FIELDS: Record<string, (row: ColumnOverview) => string | number | null | undefined> = {
  n: (row) => row.n,
  mean: (row) => row.mean,
  mcse_mean: (row) => row.standardError,
  sd: (row) => row.sd,
  q5: (row) => row.q5,
  median: (row) => row.median,
  q95: (row) => row.q95,
  ess_bulk: (row) => row.ess,
  ess_tail: (row) => row.essTail,
  ess_mean: (row) => row.essMean,
  rhat: (row) => row.rhat,
  burn_in: (row) => row.burnIn,
  memory: (row) => answerOf(row).memory,
  cv_gap: (row) => answerOf(row).blocks?.cvGap,
  independent_block: (row) => answerOf(row).blocks?.independent,
  verdict: (row) => answerOf(row).verdict,
  removed: (row) => row.removed,
  ess_mean_remainder: (row) => row.remainder?.essMean,
};

function csvOf({ series, failed }: ColumnsReport): CsvTable {
  const fields = Object.values(CSV_FIELDS);
  return {
    header: ['column', ...Object.keys(CSV_FIELDS), 'problem'],
    rows: () => [
      ...series.map((row) => [row.column, ...fields.map((field) => field(row)), null]),
      ...failed.map(({ column, reason }) => [column, ...fields.map(() => null), reason]),
    ],
  };
}

export const analysis: Analysis<'columns'> = {
  run(table, options, context) {
    const report = columns(table, options, context);
    return { report, parts: () => partsOf(report), tables: { csv: () => csvOf(report) } };
  },
};
