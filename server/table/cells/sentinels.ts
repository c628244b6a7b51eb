import type { ReadingOptions } from '../../contract/options/reading';
import type { Note } from '../../contract/reports/notes';
import { formatCount, listed, plural } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import type { Column } from '../table';
import { extentOf } from '../../statistics/numerics/summary';

/** Numbers that loggers and archives write for "no value". */
function isConventional(value: number): boolean {
  const size = Math.abs(value);
  if (size >= 1e20)
    return [1e20, 1e30, 1e35, 1e36, 9.96921e36, 9.9e37, 9.91e37, 3.4028235e38].some(
      (code) => Math.abs(size / code - 1) < 1e-5,
    );
  if (/^9{3,}(?:\.9+)?$|^99\.9+$/.test(String(size))) return true;
  return [
    -9, -9.9, -9.99, -99, -127, -200, -888, -8888, -6999, -7999, -999.25, -32767, -32768, 32767, 65535,
    -2147483648,
  ].includes(value);
}

/** Names under which −1 and −200 are scores rather than codes. */
const SIGNED =
  /reward|return|score|sign|action|label|class|change|diff|delta|profit|pnl|spin|direction|position/i;

/** The column seen from one end: its extreme value, and the rest. `side` is −1 for the low end. */
interface End {
  value: number;
  count: number;
  firstRow: number;
  rest: { count: number; nearest: number; mean: number };
}

function endAt(values: Float64Array, value: number, side: number): End {
  let count = 0;
  let others = 0;
  let sum = 0;
  let nearest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] === value) count++;
    else if (values[i] === values[i]) {
      others++;
      sum += values[i];
      nearest = Math.max(nearest, side * values[i]);
    }
  }
  return {
    value,
    count,
    firstRow: values.indexOf(value),
    rest: { count: others, nearest: side * nearest, mean: sum / others },
  };
}

function farOutside({ value, count, rest }: End, name: string): boolean {
  if (rest.count === 0) return value <= -99 && value !== -200;
  if ((value === -200 || value === -9) && SIGNED.test(name)) return false;
  const gap = Math.abs(value - rest.nearest);
  const reach = Math.abs(rest.nearest - rest.mean);
  return (value < 0 && rest.nearest >= 0) || gap > (count >= 3 ? 1 : 2) * reach;
}

/** Null where −1 is plainly one of a few levels; otherwise whether it stands apart from the values next to it. */
function minusOneIsCode(values: Float64Array, { count, rest }: End, name: string): boolean | null {
  if (!(rest.nearest >= 0)) return null;
  const seen = new Set<number>();
  let zeros = 0;
  let ones = 0;
  let whole = true;
  for (const value of values) {
    if (seen.size <= 12 && value >= 0) seen.add(value);
    if (value === 0) zeros++;
    else if (value === 1) ones++;
    else if (value % 1) whole = false;
  }
  if (seen.size <= 12 || SIGNED.test(name)) return false;
  if (!whole || zeros === 0 || ones === 0) return true;
  // A distribution that really reaches −1 carries on the way it goes from 1 to 0.
  const expected = (zeros * zeros) / ones;
  return count > 2 * expected + 3 || count < expected / 4 - 2;
}

/** The values that entries of the form VALUE or COLUMN=VALUE give for one column. */
function valuesFor(entries: string[] = [], column: string): number[] {
  return entries.flatMap((entry) => {
    const split = entry.lastIndexOf('=');
    const value = Number(entry.slice(split + 1).trim() || NaN);
    if (Number.isNaN(value))
      throw new UserError(`"${entry}" is not a number, nor of the form COLUMN=NUMBER.`);
    return split < 0 || entry.slice(0, split) === column ? [value] : [];
  });
}

interface Decision {
  column: string;
  value: number;
  count: number;
  firstRow: number;
  missing: boolean;
}

function decide({ name, values }: Column, options: ReadingOptions): Decision[] {
  const decisions: Decision[] = [];
  const record = (end: End, missing: boolean): void => {
    if (end.count) decisions.push({ column: name, ...end, missing });
    if (missing) for (let i = 0; i < values.length; i++) if (values[i] === end.value) values[i] = NaN;
  };
  const kept = valuesFor(options.keep, name);
  for (const value of valuesFor(options.missing, name))
    if (!kept.includes(value)) record(endAt(values, value, 1), true);
  let extent = extentOf(values);
  for (const [side, key] of [
    [1, 'max'],
    [-1, 'min'],
  ] as const) {
    for (; isConventional(extent[key]) || extent[key] === -1; extent = extentOf(values)) {
      const value = extent[key];
      const end = endAt(values, value, side);
      const missing =
        value === -1 ? (side < 0 ? minusOneIsCode(values, end, name) : null) : farOutside(end, name) || null;
      if (missing !== null) record(end, missing && !kept.includes(value));
      if (!missing || kept.includes(value)) break;
    }
  }
  return decisions;
}

/** Makes the codes for "no value" missing, and says what was decided either way. */
export function removeSentinels(
  columns: Column[],
  options: ReadingOptions,
  placeOf: (row: number) => Pick<Note, 'line' | 'file'>,
): Note[] {
  const alike = new Map<string, Decision[]>();
  for (const decision of columns.flatMap((column) =>
    column.kind === 'number' ? decide(column, options) : [],
  )) {
    const key = `${decision.value} ${decision.missing}`;
    alike.set(key, [...(alike.get(key) ?? []), decision]);
  }
  return [...alike.values()].map((decisions): Note => {
    const { value, missing } = decisions[0];
    const cells = plural(
      decisions.reduce((sum, { count }) => sum + count, 0),
      'cell',
    );
    const names = decisions.map(({ column }) => column);
    const where = `${cells} of ${names.length > 3 ? `${formatCount(names.length)} columns, ` : ''}${listed(
      names.map((name) => `"${name}"`),
      3,
    )}`;
    const entries = names.map((name) => `${name}=${value}`);
    const [to, from] = missing ? (['keep', 'missing'] as const) : (['missing', 'keep'] as const);
    const reversed = {
      [to]: [...(options[to] ?? []), ...entries],
      [from]: (options[from] ?? []).filter((entry) => !entries.includes(entry) && entry !== String(value)),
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
