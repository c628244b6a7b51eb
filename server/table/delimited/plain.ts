import { inferSchema, initParser } from 'udsv';

/**
 * Most of a large file is plain: no quotes, and `width` cells a line, of which the first starts like a number.
 * uDSV tokenises such text up to three times as fast as Papa Parse, but it cannot tell when a row is faulty.
 * So the function returned gives null for any other text. Cells after the first `needed` are not split.
 */
export function plainTokeniser(
  delimiter: string,
  width: number,
  needed: number,
): (lines: string) => string[][] | null {
  const cell = `[^${delimiter}"\\n]*`;
  const next = `[${delimiter}]${cell}`;
  // Written out, the pattern runs a third faster.
  const others = width <= 100 ? next.repeat(width - 1) : `(?:${next}){${width - 1}}`;
  const plain = new RegExp(`^(?:-?\\d${cell}${others}\\n)+$`);
  const example = `${`a${delimiter}`.repeat(Math.min(width - 1, needed))}a\n`;
  const schema = inferSchema(example.repeat(2), {
    header: () => [],
    col: delimiter,
    row: '\n',
    encl: '',
    trim: false,
  });
  const parser = initParser(schema);
  return (lines) => (plain.test(lines) ? parser.stringArrs(lines) : null);
}
