import type { Note, ReadingChoice } from '../../contract/reports/notes';
import { UserError } from '../../contract/user-error';
import { quotedList } from '../quoted';

export const TABLES_OFFERED = 12;

const choicesAmong = (tables: string[]): ReadingChoice[] =>
  tables.slice(0, TABLES_OFFERED).map((table) => ({ label: `Read "${table}"`, options: { table } }));

/** The sheet or array that the user named, or counted from 1; undefined if they chose none. */
export function chosenTable(tables: string[], wanted: string | undefined): string | undefined {
  if (wanted === undefined) return undefined;
  const found = tables.includes(wanted) ? wanted : tables[Number(wanted) - 1];
  if (found !== undefined) return found;
  const held = tables.length > 1 ? `The tables are ${quotedList(tables)}.` : 'The file holds only one.';
  throw new UserError(`There is no table "${wanted}". ${held}`, {
    options: ['table'],
    choices: tables.length > 1 ? choicesAmong(tables) : undefined,
  });
}

export function otherTablesNotes(tables: string[] = [], chosen?: string): Note[] {
  const others = tables.filter((table) => table !== chosen);
  if (others.length === 0) return [];
  return [
    {
      message: `The rows were taken from "${chosen}". The file also holds ${quotedList(others)}.`,
      choices: choicesAmong(others),
    },
  ];
}
