// A function that finds a place in the text gives 0 if the line is not plain.
import {
  afterLineEnd,
  BACKSLASH,
  digitAt,
  LETTER_E,
  LOWER_CASE,
  MINUS,
  PLUS,
  POINT,
  QUOTE,
  SPACE,
  ZERO,
} from './bytes';
import { areEqual, Field, fields, fieldsEnd, scannedTo, takeLine } from './cells';

/** Words and letters as little-endian numbers. */
const NULL = 0x6c6c756e;
const TRUE = 0x65757274;
const FALS = 0x736c6166;
const NAN = 0x4e614e;
const LETTER_U: u8 = 117;
const ESCAPED = memory.data<u8>([34, 47, 92, 98, 102, 110, 114, 116, 34, 34, 34, 34, 34, 34, 34, 34]);

function escapeEnd(backslash: usize): usize {
  const letter = load<u8>(backslash + 1);
  if (v128.any_true(i8x16.eq(v128.load(ESCAPED), i8x16.splat(letter)))) return backslash + 2;
  if (letter != LETTER_U) return 0;
  for (let at = backslash + 2; at < backslash + 6; at++)
    if (digitAt(at) > 9 && <u32>(load<u8>(at) | LOWER_CASE) - 97 >= 6) return 0;
  return backslash + 6;
}

function stringEnd(start: usize): usize {
  let at = start + 1;
  while (at) {
    const bytes = v128.load(at);
    const marks = v128.or(i8x16.eq(bytes, i8x16.splat(QUOTE)), i8x16.eq(bytes, i8x16.splat(BACKSLASH)));
    const stops = i8x16.bitmask(v128.or(marks, i8x16.lt_u(bytes, i8x16.splat(SPACE))));
    at += <usize>ctz(stops | 0x10000);
    if (stops && load<u8>(at) == QUOTE) return at + 1;
    if (stops) at = load<u8>(at) == BACKSLASH ? escapeEnd(at) : 0;
  }
  return 0;
}

/** The end of one digit or more. */
function digitsEnd(start: usize): usize {
  let at = start;
  let others = 0;
  for (; !others; at += 16)
    others = i8x16.bitmask(i8x16.gt_u(i8x16.sub(v128.load(at), i8x16.splat(ZERO)), i8x16.splat(9)));
  at += ctz(others) - 16;
  return at > start ? at : 0;
}

function numberEnd(first: usize): usize {
  let at = load<u8>(first) == ZERO ? first + 1 : digitsEnd(first);
  if (load<u8>(at) == POINT) at = digitsEnd(at + 1);
  if (!at || (load<u8>(at) | LOWER_CASE) != LETTER_E) return at;
  return digitsEnd(at + 1 + <usize>(load<u8>(at + 1) == MINUS || load<u8>(at + 1) == PLUS));
}

function valueEnd(start: usize): usize {
  const first = start + <usize>(load<u8>(start) == MINUS);
  if (digitAt(first) <= 9) return numberEnd(first);
  if (load<u8>(start) == QUOTE) return stringEnd(start);
  const word = load<u32>(start);
  if (word == NULL || word == TRUE) return start + 4;
  if (word == FALS && load<u8>(start + 4) == LETTER_E) return start + 5;
  return (word & 0xffffff) == NAN ? start + 3 : 0;
}

/** `frame` is a u32 length and so many bytes. */
function afterFrame(at: usize, frame: usize): usize {
  const length = load<u32>(frame);
  return areEqual(frame + 4, frame + 4 + length, at) ? at + length : 0;
}

function splitLine(line: usize, frames: usize): usize {
  let end = line;
  let frame = frames;
  for (let at = fields; at < fieldsEnd; at += offsetof<Field>()) {
    const start = afterFrame(end, frame);
    end = start ? valueEnd(start) : 0;
    if (!end) return 0;
    const quoted = <usize>(load<u8>(start) == QUOTE);
    changetype<Field>(at).start = start + quoted;
    changetype<Field>(at).end = end - quoted;
    frame += 4 + load<u32>(frame);
  }
  end = afterFrame(end, frame);
  return end ? afterLineEnd(end) : 0;
}

/**
 * Takes the values of lines up to the first that is not plain, and returns their number. A line is plain if it
 * has one valid scalar for each field, and the `frames` before, between and after them.
 */
export function scanJson(textEnd: usize, frames: usize): i32 {
  let row = 0;
  for (; scannedTo < textEnd; row++) {
    const next = splitLine(scannedTo, frames);
    if (!next) break;
    takeLine(row, next);
  }
  return row;
}
