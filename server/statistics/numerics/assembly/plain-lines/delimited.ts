// A function that finds a place in the text gives 0 if the line is not plain.
import { afterLineEnd, digitAt, MINUS, POINT, QUOTE, RETURN, SPACE, TAB } from './bytes';
import { Field, fields, fieldsEnd, isMissing, scannedTo, takeLine } from './cells';

/** A space stands for any run of blanks. */
let delimiter: u8 = 0;

/** A bit for each of 16 bytes that is a quote, or a control character such as a line's end, other than a tab. */
function stopsIn(bytes: v128): i32 {
  const controls = v128.andnot(i8x16.le_u(bytes, i8x16.splat(RETURN)), i8x16.eq(bytes, i8x16.splat(TAB)));
  return i8x16.bitmask(v128.or(controls, i8x16.eq(bytes, i8x16.splat(QUOTE))));
}

function afterBlanks(at: usize): usize {
  while (load<u8>(at) == SPACE || load<u8>(at) == TAB) at++;
  return at;
}

/** Just after the closing quote. */
function quotedEnd(start: usize): usize {
  let at = start + 1;
  while (true) {
    const stops = stopsIn(v128.load(at));
    at += <usize>ctz(stops | 0x10000);
    if (!stops) continue;
    if (load<u8>(at) != QUOTE || load<u8>(at + 1) != QUOTE) break;
    at += 2;
  }
  return load<u8>(at) == QUOTE ? at + 1 : 0;
}

function cellEnd(start: usize): usize {
  const aligned = delimiter == SPACE;
  if (load<u8>(start) == QUOTE) return aligned ? 0 : quotedEnd(start);
  let at = start;
  let ends = 0;
  for (; !ends; at += 16) {
    const bytes = v128.load(at);
    ends = i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(delimiter))) | stopsIn(bytes);
    if (aligned) ends |= i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(TAB)));
  }
  at += ctz(ends) - 16;
  return aligned && at == start ? 0 : at;
}

function nextCell(end: usize): usize {
  if (!end) return 0;
  if (delimiter != SPACE) return load<u8>(end) == delimiter ? end + 1 : 0;
  const next = afterBlanks(end);
  return next > end ? next : 0;
}

/** The start of the cell so many places on. Delimiters are counted 16 bytes at a time, unless a quote intervenes. */
function cellAfter(start: usize, cells: i32): usize {
  for (let at = start, left = cells; delimiter != SPACE; at += 16) {
    const bytes = v128.load(at);
    const stops = stopsIn(bytes);
    let marks = i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(delimiter))) & ((stops & -stops) - 1);
    if (popcnt(marks) >= left) {
      for (; left > 1; left--) marks &= marks - 1;
      return at + ctz(marks) + 1;
    }
    if (stops) break;
    left -= popcnt(marks);
  }
  for (; cells > 0 && start; cells--) start = nextCell(cellEnd(start));
  return start;
}

function startsLikeNumber(start: usize): bool {
  while (load<u8>(start) == SPACE) start++;
  const first = start + <usize>(load<u8>(start) == MINUS);
  return digitAt(first + <usize>(load<u8>(first) == POINT)) <= 9;
}

/** Points the fields to their cells, and returns the start of the next line. */
function splitLine(line: usize, valuedPlace: i32, lenient: bool): usize {
  let start = delimiter == SPACE ? afterBlanks(line) : line;
  let place = 0;
  let end: usize = 0;
  for (let at = fields; at < fieldsEnd; at += offsetof<Field>()) {
    const field = changetype<Field>(at);
    if (end) start = nextCell(end);
    if (start && field.place > place) start = cellAfter(start, field.place - place);
    end = start ? cellEnd(start) : 0;
    if (!end) return 0;
    const quoted = <usize>(load<u8>(start) == QUOTE);
    field.start = start + quoted;
    field.end = end - quoted;
    place = field.place + 1;
    if (field.place != valuedPlace || startsLikeNumber(field.start)) continue;
    const next = lenient && isMissing(field.start, field.end) ? nextCell(end) : 0;
    if (!next || !startsLikeNumber(next)) return 0;
  }
  return afterLineEnd(delimiter == SPACE ? afterBlanks(end) : end);
}

/**
 * Takes the cells of lines up to the first that is not plain, and returns their number. A line is plain if it ends
 * with the last field, has no quote but around a cell, and has a cell at `valuedPlace` that starts like a number; or,
 * with `lenient`, a missing one before a cell that does. The fields are in order of place, and include that one.
 */
export function scanDelimited(textEnd: usize, delimiterCode: u8, valuedPlace: i32, lenient: bool): i32 {
  delimiter = delimiterCode;
  let row = 0;
  for (; scannedTo < textEnd; row++) {
    const next = splitLine(scannedTo, valuedPlace, lenient);
    if (!next) break;
    takeLine(row, next);
  }
  return row;
}
