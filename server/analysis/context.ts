import type { Table } from '../table/table';

/** What a front end lends to an analysis. */
export interface AnalysisContext {
  /** Called between steps. It throws when the request has been cancelled. */
  progress(message: string, fraction?: number): void;
  /**
   * Returns what was computed under this key for the same table, or computes it now. `bytes` is about how much
   * the result holds, where that grows with the table.
   */
  remember<T>(key: string, compute: () => T, bytes?: number): T;
  /** Only the text of the parts will be read, so what a chart alone shows may be left empty. */
  textOnly?: boolean;
  /** Reads the file that an option names, in the way that this table was read. */
  readAlike(table: Table, file: string): Table;
}
