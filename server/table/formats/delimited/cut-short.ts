import { type Head } from './head';

/** Fewer rows than this do not show how a column's numbers are always written. */
const FEWEST_EXAMPLES = 10;
/** Without padding, one number in ten lacks its last decimal anyway, but hardly any lacks two more than all others. */
const DECIMALS_LOST = 2;
/** Losing a digit divides a whole number by ten or more; half that leaves room for its own change. */
const LOST_DIGIT = 5;

/** Whether the last cell of a file with no final line break is only the start of a number. */
export function isCutShort(cell: string, previous: string, { body, width }: Head): boolean {
  const others = body
    .slice(0, -1)
    .flatMap(({ cells }) => (cells.length === width && /\d/.test(cells.at(-1)!) ? cells.at(-1)! : []));
  if (others.length < FEWEST_EXAMPLES || !/^\s*[-+]?[\d.,]+(?:e[-+]?\d*)?$/i.test(cell)) return false;
  const examples = [previous, ...others];
  const lost = (part: RegExp): number => {
    const length = (text: string): number => part.exec(text.trim())?.[0].length ?? 0;
    return Math.min(...examples.map(length)) - length(cell);
  };
  const padded = examples.some((other) => /[.,]\d*0$/.test(other));
  const decimals = lost(/(?<=[.,])\d+/);
  if (lost(/e.*/i) > 0 || (padded ? decimals > 0 : decimals >= DECIMALS_LOST && cell !== '0')) return true;
  return (
    +cell !== 0 &&
    !/[.,]/.test(cell) &&
    examples.every((other) => LOST_DIGIT * Math.abs(+cell) < Math.abs(+other))
  );
}
