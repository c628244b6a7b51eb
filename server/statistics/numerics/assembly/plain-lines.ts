// AssemblyScript. Arguments of type usize are byte offsets into the module's memory.
// Each parser returns NaN for all but the commonest spelling, and the cell is then read by the general code.

const NUMBER: u8 = 1;
const COMMA_NUMBER: u8 = 2;
const ISO_TIME: u8 = 3;

const NEWLINE: u8 = 10;
const QUOTE: u8 = 34;
const PLUS: u8 = 43;
const COMMA: u8 = 44;
const MINUS: u8 = 45;
const POINT: u8 = 46;
const ZERO: u8 = 48;
const COLON: u8 = 58;
const SPACE: u8 = 32;
const LETTER_T: u8 = 84;
const LETTER_Z: u8 = 90;

const TENS = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
]);
const MOST_DIGITS: usize = 18;

function digitAt(at: usize): u32 {
  return <u32>load<u8>(at) - ZERO;
}

/** Digits and power of ten are both exact, so the one division rounds correctly (Clinger, 1990). */
function unsignedDecimal(start: usize, end: usize, mark: u8): f64 {
  if (end - start > MOST_DIGITS || end == start || digitAt(start) > 9) return NaN;
  let digits: u64 = 0;
  let decimals: usize = 0;
  for (let at = start; at < end; at++) {
    const digit = digitAt(at);
    if (digit <= 9) digits = 10 * digits + digit;
    else if (load<u8>(at) == mark && decimals == 0 && at + 1 < end) decimals = end - at - 1;
    else return NaN;
  }
  return digits > <u64>f64.MAX_SAFE_INTEGER ? NaN : <f64>(<i64>digits) / load<f64>(TENS + (decimals << 3));
}

function decimal(start: usize, end: usize, mark: u8): f64 {
  const negative = load<u8>(start) == MINUS && start < end;
  const size = unsignedDecimal(start + <usize>negative, end, mark);
  return negative ? -size : size;
}

/** Far above any part of a time, unless both bytes are digits. */
function twoDigits(at: usize): i32 {
  const tens = digitAt(at);
  const ones = digitAt(at + 1);
  return tens <= 9 && ones <= 9 ? 10 * tens + ones : 10000;
}

/** yyyy-mm-dd, as milliseconds since 1970. */
function isoDate(at: usize): f64 {
  const year = 100 * twoDigits(at) + twoDigits(at + 2);
  const month = twoDigits(at + 5);
  const day = twoDigits(at + 8);
  if (load<u8>(at + 4) != MINUS || load<u8>(at + 7) != MINUS) return NaN;
  if (year < 1000 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return NaN;
  const time = Date.UTC(year, month - 1, day);
  return day > 28 && month < 12 && time >= Date.UTC(year, month, 1) ? NaN : <f64>time;
}

/** hh:mm, perhaps with seconds and with Z or an offset, as milliseconds since midnight in UTC. */
function isoClock(start: usize, end: usize): f64 {
  let offset = 0;
  const sign = load<u8>(end - 6);
  if (load<u8>(end - 1) == LETTER_Z) end--;
  else if (end - start >= 11 && (sign == PLUS || sign == MINUS) && load<u8>(end - 3) == COLON) {
    if (twoDigits(end - 5) > 23 || twoDigits(end - 2) > 59) return NaN;
    offset = (60 * twoDigits(end - 5) + twoDigits(end - 2)) * (sign == MINUS ? -1 : 1);
    end -= 6;
  }
  const hours = twoDigits(start);
  const minutes = twoDigits(start + 3);
  if (end - start < 5 || load<u8>(start + 2) != COLON || hours > 23 || minutes > 59) return NaN;
  let seconds: f64 = 0;
  if (end - start > 5) {
    if (end - start < 8 || load<u8>(start + 5) != COLON || twoDigits(start + 6) > 59) return NaN;
    if (end - start > 8 && load<u8>(start + 8) != POINT) return NaN;
    seconds = unsignedDecimal(start + 6, end, POINT);
  }
  return (<f64>(60 * (60 * hours + minutes - offset)) + seconds) * 1000;
}

let lastDate: u64 = 0;
let lastDay: u16 = 0;
let midnight: f64 = NaN;

function isoTime(start: usize, end: usize): f64 {
  if (end - start < 10) return NaN;
  if (load<u64>(start) != lastDate || load<u16>(start + 8) != lastDay) {
    lastDate = load<u64>(start);
    lastDay = load<u16>(start + 8);
    midnight = isoDate(start);
  }
  if (end - start == 10) return midnight;
  const separator = load<u8>(start + 10);
  const timed = end - start >= 16 && (separator == LETTER_T || separator == SPACE);
  return timed ? midnight + isoClock(start + 11, end) : NaN;
}

let leftoverCount = 0;

/** How many cells the last scan left over. */
export function leftovers(): i32 {
  return leftoverCount;
}

/**
 * Parses whole lines of `width` cells, and returns how many there are; or 0 unless all have that many, none has
 * a quote, and in each the cell at place `numeric` starts like a number. `kinds` holds a u8 for each place: 0 to
 * skip it, or one of the kinds above, or any other to leave it over. The k-th cell that is not skipped goes to
 * values[k·capacity + row], as f64; if it is NaN, four u32 go to `left`: k, the row, its start and its end.
 */
export function scan(
  text: usize,
  length: usize,
  delimiter: u8,
  width: usize,
  numeric: usize,
  kinds: usize,
  values: usize,
  capacity: usize,
  left: usize,
): i32 {
  const delimiters = i8x16.splat(delimiter);
  const newlines = i8x16.splat(NEWLINE);
  const quotes = i8x16.splat(QUOTE);
  const textEnd = text + length;
  let start = text;
  let row: usize = 0;
  let place: usize = 0;
  let slot: usize = 0;
  leftoverCount = 0;
  for (let block = text; block < textEnd; block += 16) {
    const bytes = v128.load(block);
    const ends = v128.or(
      v128.or(i8x16.eq(bytes, delimiters), i8x16.eq(bytes, newlines)),
      i8x16.eq(bytes, quotes),
    );
    for (let mask = i8x16.bitmask(ends); mask; mask &= mask - 1) {
      const end = block + ctz(mask);
      if (end >= textEnd) break;
      const last = place == width - 1;
      if (load<u8>(end) != (last ? NEWLINE : delimiter)) return 0;
      if (place == numeric && digitAt(start + <usize>(load<u8>(start) == MINUS)) > 9) return 0;
      const kind = load<u8>(kinds + place);
      if (kind) {
        let value: f64 = NaN;
        if (kind <= COMMA_NUMBER) value = decimal(start, end, kind == NUMBER ? POINT : COMMA);
        else if (kind == ISO_TIME) value = isoTime(start, end);
        store<f64>(values + ((slot * capacity + row) << 3), value);
        if (isNaN(value)) {
          v128.store(
            left + (leftoverCount << 4),
            i32x4(<i32>slot, <i32>row, <i32>(start - text), <i32>(end - text)),
          );
          leftoverCount++;
        }
        slot++;
      }
      start = end + 1;
      place++;
      if (last) {
        row++;
        place = 0;
        slot = 0;
      }
    }
  }
  return <i32>row;
}
