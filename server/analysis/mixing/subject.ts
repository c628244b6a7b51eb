import { estimateMixing } from '../../mixing/estimate';
import { scoresOf } from '../../mixing/scores';
import { burnInRows } from '../../mixing/verdict/drift';
import { outlineOf } from '../../mixing/verdict/outline';

import type { MixingOptions, TransformName } from '../../options/mixing';
import { countPresent, groupSpans, type Series } from '../../series/series';
import { applyTransform, differences } from '../../series/transforms';
import { defaultColumn } from '../../table/default-column';
import { seriesOf } from '../../table/series-of';
import type { Table } from '../../table/table';
import { UserError } from '../../user-error';

/** What one entry of the report is about: a column, or several taken jointly, and how they are transformed. */
export interface Subject {
  columns: string[];
  transforms: TransformName[];
  period?: number;
  burnIn?: number;
}

export function subjectsOf(table: Table, options: MixingOptions): Subject[] {
  const named = [...new Set(options.columns)];
  const columns = named.length ? named : [defaultColumn(table)].filter((name) => name !== null);
  if (columns.length === 0)
    throw new UserError('The file has no column of numbers or categories to analyse.');
  const transforms = (options.transforms ?? []).filter((name) => name !== 'none');
  const { period, burnIn } = options;
  return (options.joint ? [columns] : columns.map((name) => [name])).map((columns) => ({
    columns,
    transforms,
    period,
    burnIn,
  }));
}

/** A trend can hide a season, so the differences are searched too. */
function periodOf(series: Series, column: string): number {
  const period =
    estimateMixing(series).season ?? estimateMixing({ ...series, values: differences(series) }).season;
  if (period) return period;
  throw new UserError(
    `No season was found in "${column}". Give its length in rows as the season length (--period).`,
  );
}

function burnInOf(series: Series): number {
  const { level } = scoresOf(series);
  return burnInRows(outlineOf(level, groupSpans(series)));
}

/** The subject's columns after their transforms, and what the transforms had to say. */
export function transformedSeries(table: Table, subject: Subject): { columns: Series[]; notes: string[] } {
  const notes: string[] = [];
  const columns = subject.columns.map((column) => {
    let series = seriesOf(table, column);
    if (countPresent(series) === 0) throw new UserError(`"${column}" has no values: every row is missing.`);
    for (const name of subject.transforms) {
      const result = applyTransform(series, name, {
        period: () => subject.period ?? periodOf(series, column),
        burnIn: () => subject.burnIn ?? burnInOf(series),
      });
      if (result.note) notes.push(result.note);
      series = { ...series, values: result.values };
      if (countPresent(series) === 0) throw new UserError(`No value of "${column}" is left after ${name}.`);
    }
    return series;
  });
  return { columns, notes: [...new Set(notes)] };
}
