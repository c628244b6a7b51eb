import { assess } from '../assessment/assess';
import { blockSizes } from '../assessment/block-sizes';
import { columnFigures } from '../assessment/column-figures';
import { type CommonGap, commonGap, type NamedFigures } from '../assessment/common-gap';
import { DataError } from '../data-error';
import { prepare, type Step } from '../preparation/steps';
import { explain } from '../structure/explain';
import { structureSummary } from '../structure/summary';
import { checked, type GroupOptions, seriesFrom, type SeriesInput } from './input';

export interface ColumnsOptions extends GroupOptions {
  /** Carried out in order on each column. */
  steps?: Step[];
  /** The most that any probability may change when blocks are treated as independent. 0.05 unless given. */
  delta?: number;
  /** How many rows ahead the labels look. It is added to the cross-validation gap. */
  horizon?: number;
  /** Milliseconds since 1970 for each row, so that seasons can be the calendar's. */
  times?: SeriesInput;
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
  const delta = checked('delta', options.delta ?? 0.05, 1e-9, 0.5);
  const horizon = checked('horizon', options.horizon ?? 0, 0, 1e9, 'whole');
  const times = options.times ? seriesFrom(options.times).values : null;
  const steps = options.steps ?? [];
  const choices = { burnIn: steps.some(({ kind }) => kind === 'drop-burn-in') ? 0 : undefined };

  const rowOf = (column: string): NamedFigures => {
    const { series } = prepare(seriesFrom(named[column], options), steps);
    if (times && times.length !== series.values.length)
      throw new RangeError('There must be one time for each value.');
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
