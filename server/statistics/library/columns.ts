import { assess } from '../assessment/assess';
import { blockSizes } from '../assessment/block-sizes';
import { columnFigures } from '../assessment/column-figures';
import { type CommonGap, commonGap, type NamedFigures } from '../assessment/common-gap';
import { DataError } from '../data-error';
import { explain } from '../structure/explain';
import { structureSummary } from '../structure/summary';
import { type DependenceOptions, settingsFrom } from './dependence';
import type { SeriesInput } from './input';

export interface ColumnsOptions extends DependenceOptions {
  /** False takes each column as it is, with no search for a burn-in, trend or seasons. */
  structure?: boolean;
}

export interface ColumnsResult {
  series: NamedFigures[];
  /** Columns that could not be analysed. */
  failed: { column: string; reason: string }[];
  gap: CommonGap | null;
}

/** Estimates, effective sizes, R-hat and memory for each named series, and the gap that is safe for all of them. */
export function columns(named: Record<string, SeriesInput>, options: ColumnsOptions = {}): ColumnsResult {
  const { delta, horizon, times, prepared } = settingsFrom(options);
  const choices = { burnIn: options.steps?.some(({ kind }) => kind === 'drop-burn-in') ? 0 : undefined };

  const rowOf = (column: string): NamedFigures => {
    const series = prepared(named[column]);
    const recorded = assess([series]);
    const found = options.structure === false ? null : explain([series], recorded, { times, choices });
    const figures = columnFigures({
      series,
      recorded,
      structure: structureSummary(found),
      remainder: found && found.assessment,
      sizesOf: (assessment) => blockSizes(assessment, delta, horizon),
    });
    return { column, ...figures };
  };
  const rows: NamedFigures[] = [];
  const failed: ColumnsResult['failed'] = [];
  for (const column of Object.keys(named)) {
    try {
      rows.push(rowOf(column));
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      failed.push({ column, reason: error.message });
    }
  }
  return { series: rows, failed, gap: commonGap(rows, horizon) };
}
