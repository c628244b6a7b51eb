// Each parser gives the nearest double, as JavaScript would, or else NaN.
import { digitAt, LETTER_E, LOWER_CASE, MINUS, PLUS, ZERO } from './bytes';

/** The powers of ten that a double holds exactly. */
const TENS = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  1e20, 1e21, 1e22,
]);
const HIGHEST_POWER = 22;
/** Another digit may overflow 64 bits. */
const MOST_BEFORE_A_DIGIT: u64 = 1_000_000_000_000_000_000 - 1;

function powerOfTen(power: i32): f64 {
  return load<f64>(TENS + ((<usize>power) << 3));
}

/**
 * Up to 15 digits and a mark, all at once. Digits and power of ten are both exact, so the one division rounds
 * correctly (Clinger, 1990).
 */
function shortDecimal(length: i32, end: usize, mark: u8): f64 {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const within = i8x16.gt_s(lanes, i8x16.splat(<i8>(15 - length)));
  const bytes = v128.and(i8x16.sub(v128.load(end - 16), i8x16.splat(ZERO)), within);
  const others = i8x16.bitmask(i8x16.gt_u(bytes, i8x16.splat(9)));
  const markLane = 31 - clz(others);
  if (others && (others & (others - 1) || length == 1 || load<u8>(end - 16 + markLane) != mark)) return NaN;
  // The digits before the mark move up one lane. A true comparison is −1, and lane −1 gives 0.
  const digits = i8x16.swizzle(bytes, i8x16.add(lanes, i8x16.gt_s(i8x16.splat(<i8>(markLane + 1)), lanes)));
  const twos = i16x8.shr_u(i16x8.mul(digits, i16x8.splat(10 * 256 + 1)), 8);
  const fours = i32x4.dot_i16x8_s(twos, i32x4.splat(0x10000 + 100));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), i32x4.splat(0x10000 + 10_000));
  const whole = <i64>i32x4.extract_lane(eights, 0) * 100_000_000 + i32x4.extract_lane(eights, 1);
  return <f64>whole / powerOfTen((15 - markLane) & 15);
}

/** The upper half of a double's digits. Products of halves are exact (Dekker, 1971). */
function upperHalf(value: f64): f64 {
  const spread = value * 134_217_729;
  return spread - (spread - value);
}

/** Far more than the relative error of the correction below. */
const DOUBT: f64 = 1e-9;

/** Divides digits that a double cannot hold, by way of the exact remainder. NaN if too near a tie to be sure. */
function longQuotient(digits: u64, divisor: f64): f64 {
  const rounded = <f64>digits;
  const quotient = rounded / divisor;
  const product = quotient * divisor;
  const q = upperHalf(quotient);
  const d = upperHalf(divisor);
  const productError =
    q * d - product + q * (divisor - d) + (quotient - q) * d + (quotient - q) * (divisor - d);
  const correction = (rounded - product + <f64>(<i64>(digits - <u64>rounded)) - productError) / divisor;
  const value = quotient + correction * (1 + DOUBT);
  return value == quotient + correction * (1 - DOUBT) ? value : NaN;
}

/** Beyond any power that is parsed here, unless it is a sign and up to three digits. */
function exponentOf(start: usize, end: usize): i32 {
  const sign = load<u8>(start);
  const first = start + <usize>(sign == MINUS || sign == PLUS);
  if (first >= end || end - first > 3) return i16.MAX_VALUE;
  let size = 0;
  for (let at = first; at < end; at++) {
    if (digitAt(at) > 9) return i16.MAX_VALUE;
    size = 10 * size + digitAt(at);
  }
  return sign == MINUS ? -size : size;
}

/** Up to 19 digits, as programs write a double in full, and perhaps an exponent. */
function longDecimal(start: usize, end: usize, mark: u8): f64 {
  let digits: u64 = 0;
  let markAt: usize = 0;
  let at = start;
  for (; at < end; at++) {
    const digit = digitAt(at);
    if (digit <= 9 && digits <= MOST_BEFORE_A_DIGIT) digits = 10 * digits + digit;
    else if (load<u8>(at) == mark && !markAt) markAt = at;
    else break;
  }
  if (at - start == <usize>(markAt != 0)) return NaN;
  let power = markAt ? <i32>(markAt + 1 - at) : 0;
  if (at < end) {
    if ((load<u8>(at) | LOWER_CASE) != LETTER_E) return NaN;
    power += exponentOf(at + 1, end);
  }
  if (abs(power) > HIGHEST_POWER) return NaN;
  if (digits > <u64>f64.MAX_SAFE_INTEGER) return power > 0 ? NaN : longQuotient(digits, powerOfTen(-power));
  return power > 0 ? <f64>digits * powerOfTen(power) : <f64>digits / powerOfTen(-power);
}

export function decimal(start: usize, end: usize, mark: u8): f64 {
  const negative = <usize>(load<u8>(start) == MINUS);
  const length = <i32>(end - start - negative);
  if (length <= 0) return NaN;
  let size: f64 = length < 16 ? shortDecimal(length, end, mark) : NaN;
  if (isNaN(size)) size = longDecimal(start + negative, end, mark);
  // Without a branch, which random signs would mislead.
  return reinterpret<f64>(reinterpret<u64>(size) | ((<u64>negative) << 63));
}
