export type DecimalMark = 'point' | 'comma';

const CURRENCY_CODE = String.raw`USD|EUR|GBP|CHF|JPY|CNY|INR|kr\.?|zł`;
const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|${CURRENCY_CODE})`;
/** A number as accounts and spreadsheets format it: with a currency, brackets, separators or a scale. */
const FORMATTED = new RegExp(
  String.raw`^(?:${CURRENCY}\s?(?=\())?(?<open>\()?(?<sign>[-+−–])?\s?(?:${CURRENCY}\s?)?(?<innerSign>[-−])?` +
    String.raw`(?<digits>[\d.,](?:[\d.,'’\s]*[\d.,])?)(?:[eEdD](?<exponent>[-+]?\d+))?` +
    String.raw`(?<lastSign>-)?(?<scale>[kKMB]|bn)?\s?(?:%|${CURRENCY})?(?<close>\))?$`,
  'u',
);
/** How Python prints a scalar, and how a spreadsheet is told to keep digits. */
const WRAPPED =
  /^(?:(?:tensor|array|Decimal|np\.[a-z]+\d*)\(['[]?([^,\]')]+)['\]]?(?:, \w+=.*)?\)|="(.*)"|\[([^\],\s]+)\])$/;
const UNIT = /^[-+−]?[\d.,]*\d\s?((?:°\s?)?[\p{L}Ω][\p{L}²³/]{0,6}|°)$/u;
/** Words, names such as x1, times and dates, which are ruled out before the slower patterns run. */
const NO_NUMBER = new RegExp(String.raw`^[\0-/:-~]*$|^(?!${CURRENCY_CODE})[A-Za-z_]+[\d.]+$|^\d+[-:/]\d`);
const FULL_WIDTH = /[\uFF01-\uFF5E]+/g;
const LONGEST = 100;
const POWERS: Record<string, number> = { k: 3, K: 3, M: 6, B: 9, bn: 9 };

/** Whole digits, plain or in groups of three (or of two, as in India), then the fraction. */
const digitsWith = (group: string, mark: string): RegExp =>
  new RegExp(
    String.raw`^(\d*|[1-9]\d{0,2}(?:[${group}'’\s]\d{3})+|[1-9]\d?(?:[${group}]\d\d)+[${group}]\d{3})(?:[${mark}](\d*))?$`,
  );
const DIGITS = { point: digitsWith(',', '.'), comma: digitsWith('.', ',') };

function formattedNumber(text: string, decimal: DecimalMark): number {
  if (text.length > LONGEST || NO_NUMBER.test(text)) return NaN;
  const parts = FORMATTED.exec(
    text.replace(WRAPPED, '$1$2$3').replace(FULL_WIDTH, (wide) => wide.normalize('NFKC')),
  )?.groups;
  const digits = parts && DIGITS[decimal].exec(parts.digits);
  if (!parts || !digits || !(digits[1] || digits[2]) || !parts.open !== !parts.close) return NaN;
  const negative = parts.open || parts.innerSign || parts.lastSign || (parts.sign && parts.sign !== '+');
  const exponent = Number(parts.exponent ?? 0) + (POWERS[parts.scale] ?? 0);
  const value = Number(`${negative ? '-' : ''}${digits[1].replace(/\D/g, '')}.${digits[2] || 0}e${exponent}`);
  return Number.isFinite(value) ? value : NaN;
}

/** Whether the cell shows a point to be the decimal mark, as "1.234" does not. */
export const showsDecimalPoint = (cell: string | number): boolean =>
  typeof cell === 'number' || /^-?\d+\.(?:\d\d?|\d{4,})$/.test(cell);

/** The "°C" of "21.3 °C". */
export function unitOf(text: string): string | undefined {
  return text.length <= LONGEST ? UNIT.exec(text)?.[1] : undefined;
}

const TENS = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/**
 * Up to 15 digits, with a sign and a mark; otherwise NaN. Digits and power are both exact, so the one division
 * rounds as `Number` would (Clinger, 1990), in a third of its time.
 */
function shortDecimal(text: string, mark: number): number {
  const first = text.charCodeAt(0) === 45 ? 1 : 0;
  let whole = 0;
  let markAt = -1;
  if (text.length - first > 15) return NaN;
  for (let at = first; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) whole = 10 * whole + (code - 48);
    else if (code === mark && markAt < 0) markAt = at;
    else return NaN;
  }
  if (text.length - first === (markAt < 0 ? 0 : 1)) return NaN;
  return (first ? -whole : whole) / TENS[markAt < 0 ? 0 : text.length - 1 - markAt];
}

/** NaN unless the text is a finite number. A percentage keeps its digits: "5%" is 5. */
export function parseNumber(text: string, decimal: DecimalMark): number {
  const short = shortDecimal(text, decimal === 'point' ? 46 : 44);
  if (short === short) return short;
  const plain = decimal === 'point' ? +text : text.includes('.') ? NaN : +text.replace(',', '.');
  // JavaScript also takes blanks for 0, and reads 0x1F, 0b1 and 0o7.
  const suspect =
    (plain === 0 && text.trim() === '') || (text.charCodeAt(0) === 48 && text.charCodeAt(1) > 64);
  return plain - plain === 0 && !suspect ? plain : formattedNumber(text.trim(), decimal);
}
