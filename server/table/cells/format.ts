import type { ReadingOptions } from '../../contract/options/reading';
import { parseClockCell } from './clocks';
import { dateParser, datePatternsFor, ISO_DATE } from './date-patterns';
import { dateOrderOf } from './dates';
import { type DecimalMark, parseNumber } from './numbers';
import { givenFormatParser } from './time-format';

/** How the cells of one column are written. */
export type Format =
  | { kind: 'number'; decimal: DecimalMark; unit?: string }
  /** The pattern is Luxon's, unless the user gave it. */
  | { kind: 'date'; pattern: string; given?: true }
  | { kind: 'clock' }
  | { kind: 'label' };

/** Returns NaN for text that is not in the format. */
export function parserFor(format: Format): (text: string) => number {
  switch (format.kind) {
    case 'number': {
      const { decimal, unit } = format;
      return (text) => parseNumber(unit && text.endsWith(unit) ? text.slice(0, -unit.length) : text, decimal);
    }
    case 'date':
      return format.given ? givenFormatParser(format.pattern) : dateParser(format.pattern);
    case 'clock':
      return parseClockCell;
    case 'label':
      return () => NaN;
  }
}

export const isNumber = (text: string): boolean =>
  !ISO_DATE.test(text) &&
  !(Number.isNaN(parseNumber(text, 'point')) && Number.isNaN(parseNumber(text, 'comma')));

/** Whether the text looks like a number, a date or a time, in any format. */
export function looksLikeValue(text: string): boolean {
  if (!/\d/.test(text)) return false;
  return (
    isNumber(text) ||
    ISO_DATE.test(text) ||
    !Number.isNaN(parseClockCell(text)) ||
    datePatternsFor(text).length > 0
  );
}

/** The order of the first column of dates that has one, and the decimal mark. */
export function conventionsOf(
  formats: Format[],
): Pick<ReadingOptions, 'dateOrder'> & { decimal: DecimalMark } {
  const [dateOrder] = formats.flatMap((format) =>
    format.kind === 'date' ? (dateOrderOf(format.pattern) ?? []) : [],
  );
  const commas = formats.some((format) => format.kind === 'number' && format.decimal === 'comma');
  return { dateOrder, decimal: commas ? 'comma' : 'point' };
}
