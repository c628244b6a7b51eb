import type { NaturalUnit } from '../../contract/reports/interval';
import { formatNumber } from '../../contract/reports/wording';
import type { Bounds } from '../../statistics/intervals/bounds';
import type { Interval } from '../../statistics/intervals/interval';

/** An interval's numbers as text, in their natural unit and with no more digits than its width deserves. */
export interface Figures {
  text(value: number): string;
  range(bounds: Bounds, sign?: number): string;
  /** "±0.01". */
  margin(bounds: Bounds): string;
  /** " a year", " per 100 rows", or nothing. */
  per: string;
  /** From per row to that unit. */
  factor: number;
}

const halfWidth = ({ lower, upper }: Bounds): number => upper / 2 - lower / 2;

function perUnit({ name }: NaturalUnit): string {
  return /^\d/.test(name) ? ` per ${name}` : name === 'hour' ? ' an hour' : ` a ${name}`;
}

export function figuresOf({ bounds, independent }: Interval, unit: NaturalUnit | null): Figures {
  const factor = unit?.factor ?? 1;
  const lastDigit = Math.floor(Math.log10(factor * halfWidth(bounds ?? independent))) - 1;
  const text = (perRow: number): string => {
    const value = factor * perRow;
    if (!Number.isFinite(lastDigit)) return formatNumber(value, 6);
    const digits = Math.floor(Math.log10(Math.abs(value))) - lastDigit + 1;
    // A bound just beside 0 keeps a digit, so that its side shows.
    return formatNumber(value, Math.max(1, Math.min(15, digits)));
  };
  return {
    text,
    range: ({ lower, upper }, sign = 1) =>
      (sign < 0 ? [-upper, -lower] : [lower, upper]).map(text).join(' to '),
    margin: (each) => `±${formatNumber(factor * halfWidth(each), 2)}`,
    per: unit ? perUnit(unit) : '',
    factor,
  };
}

export const formatPValue = (p: number): string => (p < 1e-4 ? '< 0.0001' : formatNumber(p, 2));
export const formatLevel = (level: number): string => `${formatNumber(100 * level, 6)}%`;
