export type DecimalMark = 'point' | 'comma';

const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|kr\.?|zł)`;
const DRESSED = new RegExp(
  String.raw`^(?:${CURRENCY}\s?(?=\())?(?<open>\()?(?<sign>[-+−–])?\s?(?:${CURRENCY}\s?)?(?<innerSign>[-−])?` +
    String.raw`(?<digits>[\d.,](?:[\d.,'’\s]*[\d.,])?)(?:[eEdD](?<exponent>[-+]?\d+))?` +
    String.raw`(?<lastSign>-)?(?<scale>[kKMB]|bn)?\s?(?:%|${CURRENCY})?(?<close>\))?$`,
  'u',
);
/** How Python prints a scalar, and how a spreadsheet is told to keep digits. */
const WRAPPED =
  /^(?:(?:tensor|array|Decimal|np\.[a-z]+\d*)\(['[]?([^,\]')]+)['\]]?(?:, \w+=.*)?\)|="(.*)"|\[([^\],\s]+)\])$/;
const UNIT = /^[-+−]?[\d.,]*\d\s?((?:°\s?)?[\p{L}Ω][\p{L}²³/]{0,6}|°)$/u;
const LONGEST = 100;
const POWERS: Record<string, number> = { k: 3, K: 3, M: 6, B: 9, bn: 9 };

/** Whole digits, plain or in groups of three (or of two, as in India), then the fraction. */
const digitsWith = (group: string, mark: string): RegExp =>
  new RegExp(
    String.raw`^(\d*|[1-9]\d{0,2}(?:[${group}'’\s]\d{3})+|[1-9]\d?(?:[${group}]\d\d)+[${group}]\d{3})(?:[${mark}](\d*))?$`,
  );
const DIGITS = { point: digitsWith(',', '.'), comma: digitsWith('.', ',') };

function dressedNumber(text: string, decimal: DecimalMark): number {
  if (text.length > LONGEST) return NaN;
  const parts = DRESSED.exec(text.replace(WRAPPED, '$1$2$3'))?.groups;
  const digits = parts && DIGITS[decimal].exec(parts.digits);
  if (!parts || !digits || !(digits[1] || digits[2]) || !parts.open !== !parts.close) return NaN;
  const negative = parts.open || parts.innerSign || parts.lastSign || (parts.sign && parts.sign !== '+');
  const exponent = Number(parts.exponent ?? 0) + (POWERS[parts.scale] ?? 0);
  const value = Number(`${negative ? '-' : ''}${digits[1].replace(/\D/g, '')}.${digits[2] || 0}e${exponent}`);
  return Number.isFinite(value) ? value : NaN;
}

/** The "°C" of "21.3 °C". */
export function unitOf(text: string): string | undefined {
  return text.length <= LONGEST ? UNIT.exec(text)?.[1] : undefined;
}

/** NaN unless the text is a finite number. A percentage keeps its digits: "5%" is 5. */
export function parseNumber(text: string, decimal: DecimalMark): number {
  const plain = decimal === 'point' ? +text : text.includes('.') ? NaN : +text.replace(',', '.');
  // JavaScript also takes blanks for 0, and reads 0x1F, 0b1 and 0o7.
  const suspect =
    (plain === 0 && text.trim() === '') || (text.charCodeAt(0) === 48 && text.charCodeAt(1) > 64);
  return plain - plain === 0 && !suspect ? plain : dressedNumber(text.trim(), decimal);
}
