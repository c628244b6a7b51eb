export const TAB: u8 = 9;
const NEWLINE: u8 = 10;
export const RETURN: u8 = 13;
export const SPACE: u8 = 32;
export const QUOTE: u8 = 34;
export const PLUS: u8 = 43;
export const COMMA: u8 = 44;
export const MINUS: u8 = 45;
export const POINT: u8 = 46;
export const ZERO: u8 = 48;
export const COLON: u8 = 58;
export const LETTER_T: u8 = 84;
export const LETTER_Z: u8 = 90;
export const BACKSLASH: u8 = 92;
export const LETTER_E: u8 = 101;
/** The bit that makes a letter lower case. */
export const LOWER_CASE: u8 = 32;

/** Above 9 unless the byte is a digit. */
export function digitAt(at: usize): u32 {
  return <u32>load<u8>(at) - ZERO;
}

/** The start of the next line, if a line ends at this byte, and otherwise 0. */
export function afterLineEnd(at: usize): usize {
  const end = at + <usize>(load<u8>(at) == RETURN);
  return load<u8>(end) == NEWLINE ? end + 1 : 0;
}
