// Times in a format that the user gave, with the codes of C, Python and R.
import { DateTime } from 'luxon';
import { UserError } from '../../contract/user-error';
import { FIXED, SOME_YEAR } from './dates';

/** Luxon's token for each code of strptime. Luxon's single letters take one digit or two. */
const TOKENS: Record<string, string> = {
  Y: 'yyyy',
  y: 'yy',
  m: 'M',
  b: 'MMM',
  B: 'MMMM',
  d: 'd',
  e: 'd',
  j: 'o',
  G: 'kkkk',
  V: 'W',
  u: 'E',
  q: 'q',
  a: 'EEE',
  A: 'EEEE',
  H: 'H',
  I: 'h',
  p: 'a',
  M: 'm',
  S: 's',
  f: 'u',
  z: 'ZZZ',
  F: "yyyy'-'M'-'d",
  T: "H':'m':'s",
};

/** Luxon would supply the present year. */
const DEFAULT_YEAR = ` ${SOME_YEAR.leap}`;

/** Parses to milliseconds since 1970, or NaN. */
export function givenFormatParser(format: string): (text: string) => number {
  const refuse = (fault: string): never => {
    const codes = Object.keys(TOKENS).map((code) => `%${code}`);
    throw new UserError(`The time format ${fault}. Its codes are ${codes.join(' ')}.`, {
      options: ['timeFormat'],
    });
  };
  if (!/%./.test(format)) refuse('has no code such as %Y');
  const pattern = format.replace(/%-?(.?)|[^%]+/g, (text: string, code?: string) =>
    code === undefined
      ? `'${text.replaceAll("'", '')}'`
      : (TOKENS[code] ?? refuse(`has the unknown code %${code}`)),
  );
  const year = /%-?[YyGF]/.test(format) ? '' : DEFAULT_YEAR;
  const parser = DateTime.buildFormatParser(pattern + (year && ' yyyy'), FIXED);
  const offset = format.includes('%z');
  return (text) => {
    const plain = text.trim().replaceAll("'", '');
    const written = offset ? plain.replace(/Z$/, '+0000').replace(/([-+]\d\d):(\d\d)$/, '$1$2') : plain;
    try {
      return DateTime.fromFormatParser(written + year, parser, FIXED).toMillis();
    } catch {
      return refuse('has codes that do not go together');
    }
  };
}
