// Each parser gives NaN for all but the commonest spelling.
import { COLON, digitAt, LETTER_T, LETTER_Z, MINUS, PLUS, POINT, SPACE } from './bytes';
import { decimal } from './numbers';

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

function isFraction(start: usize, end: usize): bool {
  for (let at = start + 1; at < end; at++) if (digitAt(at) > 9) return false;
  return load<u8>(start) == POINT && end - start > 1;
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
    if (end - start > 8 && !isFraction(start + 8, end)) return NaN;
    seconds = end - start == 8 ? <f64>twoDigits(start + 6) : decimal(start + 6, end, POINT);
  }
  return (<f64>(60 * (60 * hours + minutes - offset)) + seconds) * 1000;
}

let lastDate: u64 = 0;
let lastDay: u16 = 0;
let midnight: f64 = NaN;

export function isoTime(start: usize, end: usize): f64 {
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
