// What a fit and a forecast have in common.
import type { Note } from '../contract/reports/notes';
import { UserError } from '../contract/user-error';
import { defaultColumn } from '../table/default-column';
import { columnNamed } from '../table/series-of';
import type { Table } from '../table/table';

export function targetOf(table: Table, given?: string): string {
  const target = given ?? defaultColumn(table);
  if (target !== null && columnNamed(table, target).kind === 'number') return target;
  throw new UserError(`The target must be a column of numbers${target ? `, and "${target}" is not` : ''}.`, {
    options: ['target'],
  });
}

/** The notes from reading the file to predict, and then these. */
export function notesOnPredicting(other: Table, messages: string[]): Note[] {
  return [...other.notes.map(({ message }) => message), ...messages].map((message) => ({
    message: `In the file to predict: ${message}`,
  }));
}
