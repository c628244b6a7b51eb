import type { MixingOptions } from '../../contract/options/mixing';
import { stepsOf } from '../../contract/options/preparation';
import { structureChoicesOf } from '../../contract/options/structure';
import { UserError } from '../../contract/user-error';
import type { Prepared, Step } from '../../statistics/preparation/steps';
import type { StructureChoices } from '../../statistics/structure/structure';
import { defaultColumn } from '../../table/default-column';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { preparedColumn } from '../preparation';

/** What one entry of the report is about: a column, or several taken jointly, and how they are prepared. */
export interface Subject {
  columns: string[];
  steps: Step[];
  /** The parts that are given. Left out for the series as recorded. */
  structure?: StructureChoices;
}

export function subjectsOf(table: Table, options: MixingOptions): Subject[] {
  const named = [...new Set(options.columns)];
  const columns = named.length ? named : [defaultColumn(table)].filter((name) => name !== null);
  if (columns.length === 0)
    throw new UserError('The file has no column of numbers or categories to analyse.');
  const steps = stepsOf(options);
  const choices = structureChoicesOf(options);
  // A burn-in that was given, even of no rows, takes the place of one that would be found.
  const burnIn = steps.some(({ kind }) => kind === 'drop-burn-in') ? 0 : undefined;
  const structure = choices ? { ...choices, burnIn } : undefined;
  return (options.joint ? [columns] : columns.map((name) => [name])).map((columns) => ({
    columns,
    steps,
    structure,
  }));
}

export function preparedColumns(
  table: Table,
  { columns, steps }: Subject,
  context: AnalysisContext,
): Prepared[] {
  return columns.map((column) => preparedColumn(table, column, steps, context));
}
