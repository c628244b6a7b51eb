// The reading options that name columns.
import type { ReadingOptions } from '../contract/options/reading';
import { UserError } from '../contract/user-error';
import { noSuchColumn } from './series-of';

type CodeOption = 'missing' | 'keep';

/** A number that is, or is not, a code for "no value": in one column, or in all. */
interface Code {
  column?: string;
  value: number;
}

const NUMBERS_THEN_NAME = /(?<==[-+\d.e,;\s]+)[,;]\s*(?=[^,;=]*[^-+\d.,;=\s][^,;=]*=)/i;

/** "-99, -999" and "-99,-999" are two numbers, but "-99,9" is one with a decimal comma. */
function numbersIn(text: string): number[] {
  const items = /^\s*-\d+,\d+\s*$/.test(text) ? [text.replace(',', '.')] : text.split(/[,;\s]+/);
  return items.filter(Boolean).map((item) => Number(item.replace('−', '-')));
}

/** Each entry is VALUES or COLUMN=VALUES, or several of the latter with commas between them. */
function codesIn(options: ReadingOptions, key: CodeOption): Code[] {
  const entries = (options[key] ?? []).flatMap((entry) => entry.split(NUMBERS_THEN_NAME));
  return entries.flatMap((entry) => {
    const split = entry.lastIndexOf('=');
    const values = numbersIn(entry.slice(split + 1));
    if (values.length === 0 || !values.every(Number.isFinite))
      throw new UserError(`"${entry}" is not a number, nor of the form COLUMN=NUMBER.`, { options: [key] });
    return values.map((value) => (split < 0 ? { value } : { column: entry.slice(0, split).trim(), value }));
  });
}

/** The numbers that the option gives for one column. */
export function codesFor(options: ReadingOptions, key: CodeOption, name: string): number[] {
  return codesIn(options, key).flatMap(({ column = name, value }) => (column === name ? [value] : []));
}

/** The option without this number in these columns. */
export function withoutCode(
  options: ReadingOptions,
  key: CodeOption,
  names: string[],
  code: number,
): string[] {
  return codesIn(options, key)
    .filter(({ column, value }) => value !== code || (column !== undefined && !names.includes(column)))
    .map(({ column, value }) => (column === undefined ? String(value) : `${column}=${value}`));
}

export const namesColumn = (options: ReadingOptions, key: CodeOption, name: string): boolean =>
  codesIn(options, key).some(({ column }) => column === name);

/** Refuses an option that names no column of the table, since it would have no effect. */
export function checkColumnOptions(names: string[], options: ReadingOptions): void {
  const { numbers = [], categories = [], time, group } = options;
  const named = {
    missing: codesIn(options, 'missing').map(({ column }) => column),
    keep: codesIn(options, 'keep').map(({ column }) => column),
    numbers,
    categories,
    time: time === 'none' ? [] : [time],
    group: group === 'none' ? [] : [group],
  };
  for (const [key, columns] of Object.entries(named)) {
    const unknown = columns.find((column) => column !== undefined && !names.includes(column));
    if (unknown !== undefined) throw noSuchColumn(unknown, names, key);
  }
  const both = numbers.find((name) => categories.includes(name));
  if (both !== undefined)
    throw new UserError(`"${both}" cannot be read both as numbers and as categories.`, {
      options: ['numbers', 'categories'],
    });
}
