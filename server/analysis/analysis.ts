import type { AnalysisName, OptionsFor, Reports, TableName } from '../contract/analyses';
import type { Part } from '../contract/reports/parts';
import type { CsvTable } from '../export/csv';
import type { Table } from '../table/table';
import type { AnalysisContext } from './context';

/** An answer, and the forms that it can take. */
export interface Outcome<N extends AnalysisName> {
  report: Reports[N];
  parts(): Part[];
  tables: Record<TableName<N>, () => CsvTable>;
}

export interface Analysis<N extends AnalysisName> {
  /** Given the first rows, the columns that it will look at. Without this, all are read. */
  columnsNeeded?(head: Table, options: OptionsFor<N>): string[];
  run(table: Table, options: OptionsFor<N>, context: AnalysisContext): Outcome<N>;
}
