// Where the cells of a scan go. A cell that is not parsed here is left over for the general code.
import { COMMA, digitAt, LOWER_CASE, POINT, SPACE } from './bytes';
import { decimal } from './numbers';
import { isoTime } from './times';

/** The spellings, as in table/formats/scanner.ts. */
const SKIPPED = -1;
const COMMA_NUMBER = 1;
const ISO_TIME = 2;
const OTHER = 3;
const FREE_TEXT = 5;

/** A cell of each line. */
@unmanaged
export class Field {
  place: i32;
  spelling: i32;
  /** Room for an f64 a row. */
  values: usize;
  /** How many of its cells were left over or missing. */
  unparsed: i32;
  /** Where it is in the line at hand, without its quotes. */
  start: usize;
  end: usize;
}

/** Equal labels are left over once, and the value of each is the row of the first. Offsets count from the text's start. */
@unmanaged
class Leftover {
  field: i32;
  row: i32;
  start: usize;
  end: usize;
  copies: i32;
}

let text: usize = 0;
let leftovers: usize = 0;
export let fields: usize = 0;
export let fieldsEnd: usize = 0;
export let leftoverCount = 0;
export let scannedTo: usize = 0;

/** Comes before each scan. The text is whole lines. */
export function prepare(textAt: usize, fieldsAt: usize, fieldCount: usize, leftoversAt: usize): void {
  text = textAt;
  scannedTo = textAt;
  fields = fieldsAt;
  fieldsEnd = fieldsAt + fieldCount * offsetof<Field>();
  leftovers = leftoversAt;
  leftoverCount = 0;
}

function numberOf(field: Field): i32 {
  return <i32>((changetype<usize>(field) - fields) / offsetof<Field>());
}

function leftoverAt(index: i32): Leftover {
  return changetype<Leftover>(leftovers + <usize>index * offsetof<Leftover>());
}

function leaveOver(field: Field, row: i32): void {
  const entry = leftoverAt(leftoverCount);
  entry.field = numberOf(field);
  entry.row = row;
  entry.start = field.start - text;
  entry.end = field.end - text;
  entry.copies = 1;
  leftoverCount++;
}

/** Up to the first eight bytes of the text. */
function wordOf(start: usize, end: usize): u64 {
  const word = load<u64>(start);
  const bits: u64 = 8 * (end - start);
  return bits < 64 ? word & ~(u64.MAX_VALUE << bits) : word;
}

export function areEqual(start: usize, end: usize, other: usize): bool {
  for (let at = start; at < end; at += 8)
    if (wordOf(at, end) != wordOf(other + (at - start), other + (end - start))) return false;
  return true;
}

/** 2⁶⁴ over the golden ratio, which spreads a word over the upper bits (Knuth's multiplicative hash). */
const SPREAD: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

/** By hash, the number of a leftover that may be the same label. A wrong guess only costs another entry. */
const HASH_BITS = 12;
const RECENT = memory.data(4 << HASH_BITS);

function firstRowOfLabel(field: Field, row: i32): i32 {
  const start = field.start;
  const end = field.end;
  let hash = <u64>field.place;
  for (let at = start; at < end; at += 8) hash = (hash ^ wordOf(at, end)) * SPREAD;
  const slot = RECENT + 4 * <usize>(hash >> (64 - HASH_BITS));
  if (load<i32>(slot) < leftoverCount) {
    const entry = leftoverAt(load<i32>(slot));
    const alike = entry.field == numberOf(field) && entry.end - entry.start == end - start;
    if (alike && areEqual(start, end, text + entry.start)) {
      entry.copies++;
      return entry.row;
    }
  }
  store<i32>(slot, leftoverCount);
  leaveOver(field, row);
  return row;
}

/** "na", "nan" and "null", as little-endian words. */
const NA = 0x616e;
const NAN = 0x6e616e;
const NULL = 0x6c6c756e;

/** The commonest marks for "no value". */
export function isMissing(start: usize, end: usize): bool {
  const length = end - start;
  const word = load<u32>(start) | (0x01010101 * <u32>LOWER_CASE);
  if (length == 2) return (word & 0xffff) == NA;
  return length == 0 || (length == 3 && (word & 0xffffff) == NAN) || (length == 4 && word == NULL);
}

/** It starts with a letter or a digit and has a digit in it, so it is no mark for "no value", total or comment. */
function isPlainText(start: usize, end: usize): bool {
  if (digitAt(start) > 9 && <u32>(load<u8>(start) | LOWER_CASE) - 97 >= 26) return false;
  for (let at = start; at < end; at++) if (digitAt(at) <= 9) return true;
  return false;
}

function valueOf(field: Field, row: i32): f64 {
  const spelling = field.spelling;
  const end = field.end;
  if (spelling == FREE_TEXT && isPlainText(field.start, end)) return -1;
  if (spelling > OTHER) return firstRowOfLabel(field, row);
  if (spelling < OTHER) {
    let first = field.start;
    while (load<u8>(first) == SPACE && first < end) first++;
    const mark = spelling == COMMA_NUMBER ? COMMA : POINT;
    const value = spelling == ISO_TIME ? isoTime(first, end) : decimal(first, end, mark);
    if (!isNaN(value)) return value;
  }
  field.unparsed++;
  if (!isMissing(field.start, end)) leaveOver(field, row);
  return NaN;
}

/** Stores the cells that the fields point to. */
export function takeLine(row: i32, nextLine: usize): void {
  for (let at = fields; at < fieldsEnd; at += offsetof<Field>()) {
    const field = changetype<Field>(at);
    if (field.spelling != SKIPPED) store<f64>(field.values + 8 * <usize>row, valueOf(field, row));
  }
  scannedTo = nextLine;
}
