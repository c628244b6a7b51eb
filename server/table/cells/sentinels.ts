import { group } from 'd3-array';
import type { Note } from '../../contract/reports/notes';
import { formatCount, plural } from '../../contract/reports/wording';
import { extentOf } from '../../statistics/numerics/survey';
import { codesFor, withoutCode } from '../column-options';
import { quotedList } from '../quoted';
import type { TableOptions } from '../schema';
import type { Column } from '../table';
import { byFittedValues, byOwnValues, type End, endAt, isConventional } from './missing-codes';

interface Decision {
  column: string;
  value: number;
  count: number;
  firstRow: number;
  missing: boolean;
}

function decide(column: Column, options: TableOptions): Decision[] {
  const { name, values } = column;
  const fitted = options.schema?.columns.get(name);
  const isCode = fitted ? byFittedValues(column, fitted.summary, options.schema!) : byOwnValues(column);
  const decisions: Decision[] = [];
  const record = (end: End, missing: boolean): void => {
    if (end.count) decisions.push({ column: name, ...end, firstRow: values.indexOf(end.value), missing });
    if (missing) for (let i = 0; i < values.length; i++) if (values[i] === end.value) values[i] = NaN;
  };
  const kept = codesFor(options, 'keep', name);
  for (const value of [...codesFor(options, 'missing', name), ...(fitted?.missingCodes ?? [])])
    if (!kept.includes(value)) record(endAt(values, extentOf(values).count, value, 1), true);
  let extent = extentOf(values);
  for (const [side, key] of [
    [1, 'max'],
    [-1, 'min'],
  ] as const) {
    while (isConventional(extent[key])) {
      const end = endAt(values, extent.count, extent[key], side);
      const code = isCode(end, side);
      const missing = code === true && !kept.includes(end.value);
      if (code !== null) record(end, missing);
      if (!missing) break;
      extent = extentOf(values);
    }
  }
  column.missingCodes = decisions.filter(({ missing }) => missing).map(({ value }) => value);
  return decisions;
}

/** Makes the codes for "no value" missing, and says what was decided either way. */
export function removeSentinels(
  columns: Column[],
  options: TableOptions,
  placeOf: (row: number) => Pick<Note, 'line' | 'file'>,
): Note[] {
  const alike = group(
    columns.flatMap((column) => (column.kind === 'number' ? decide(column, options) : [])),
    ({ value, missing }) => `${value} ${missing}`,
  );
  return [...alike.values()].map((decisions): Note => {
    const { value, missing } = decisions[0];
    const cells = plural(
      decisions.reduce((sum, { count }) => sum + count, 0),
      'cell',
    );
    const names = decisions.map(({ column }) => column);
    const where = `${cells} of ${names.length > 3 ? `${formatCount(names.length)} columns, ` : ''}${quotedList(names, 3)}`;
    const entries = names.map((name) => `${name}=${value}`);
    const [to, from] = missing ? (['keep', 'missing'] as const) : (['missing', 'keep'] as const);
    const reversed = {
      [to]: [...(options[to] ?? []), ...entries],
      [from]: withoutCode(options, from, names, value),
    };
    return {
      message: `${value} was ${missing ? 'read as missing' : 'kept as a real value'} in ${where}.`,
      ...placeOf(Math.min(...decisions.map(({ firstRow }) => firstRow))),
      choices: [
        { label: missing ? `Keep ${value} as a value` : `Treat ${value} as missing`, options: reversed },
      ],
    };
  });
}
