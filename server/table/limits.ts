import { formatCount } from '../contract/reports/wording';
import { UserError } from '../contract/user-error';
import type { TextSource } from './source';

const MEGABYTE = 2 ** 20;

export const LIMITS = {
  streamedBytes: 2048 * MEGABYTE,
  jsonBytes: 400 * MEGABYTE,
  lineLength: 64 * MEGABYTE,
  columns: 20_000,
  nesting: 100,
  /** 2 GB of values, and about as much again to analyse one column: what a desktop editor's process can hold. */
  cells: 250_000_000,
  rows: 30_000_000,
};

export function checkSize({ name, size }: TextSource, format: 'streamed' | 'json'): void {
  if (size <= (format === 'json' ? LIMITS.jsonBytes : LIMITS.streamedBytes)) return;
  const limit = format === 'json' ? '400 MB for JSON. JSON Lines and CSV can be up to 2 GB' : '2 GB';
  throw new UserError(
    `${name} is too large: it has ${formatCount(Math.ceil(size / MEGABYTE))} MB, and the limit is ${limit}.`,
  );
}

export function checkColumns(count: number): void {
  if (count <= LIMITS.columns) return;
  throw new UserError(`The file has too many columns: the limit is ${formatCount(LIMITS.columns)}.`);
}

export function checkCells(rows: number, columns: number): void {
  if (rows > LIMITS.rows)
    throw new UserError(`The table has too many rows: the limit is ${formatCount(LIMITS.rows)}.`);
  if (rows * columns <= LIMITS.cells) return;
  throw new UserError(`The table has too many cells: the limit is ${formatCount(LIMITS.cells)}.`);
}

export function checkNesting(depth: number, line: number): void {
  if (depth <= LIMITS.nesting) return;
  throw new UserError(`The JSON is nested too deeply: the limit is ${LIMITS.nesting} levels.`, { line });
}

export function checkLineLength(bytes: number): void {
  if (bytes > LIMITS.lineLength) throw new UserError('A line is longer than the limit of 64 MB.');
}
