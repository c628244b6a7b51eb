import type { TimeStep } from './inspect';

const grouped = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

/** The same text on every machine, with no more digits than asked for. */
export function formatNumber(value: number, digits = 3): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  if (size !== 0 && (size < 1e-4 || size >= 1e12)) return rounded.toExponential();
  return Number.isInteger(rounded) ? grouped(rounded) : String(rounded);
}

export function formatCount(value: number): string {
  return grouped(Math.round(value));
}

export function plural(count: number, noun: string): string {
  const amount = Number.isInteger(count) ? formatCount(count) : String(count);
  return `${amount} ${noun}${count === 1 ? '' : 's'}`;
}

const largerUnits: Partial<Record<TimeStep['unit'], TimeStep>> = {
  millisecond: { amount: 1000, unit: 'second' },
  second: { amount: 60, unit: 'minute' },
  minute: { amount: 60, unit: 'hour' },
  hour: { amount: 24, unit: 'day' },
  day: { amount: 365.25, unit: 'year' },
  'business day': { amount: 261, unit: 'year' },
  week: { amount: 52.18, unit: 'year' },
  month: { amount: 12, unit: 'year' },
};

/** In the next larger unit once there are three of that. */
export function formatDuration(rows: number, step: TimeStep): string {
  const amount = rows * step.amount;
  const larger = largerUnits[step.unit];
  if (larger && amount >= 3 * larger.amount) {
    return formatDuration(amount / larger.amount, { amount: 1, unit: larger.unit });
  }
  return plural(Number(amount.toPrecision(amount < 100 ? 2 : 3)), step.unit);
}

/** "34 rows (34 hours)". */
export function formatRows(rows: number, step: TimeStep | null): string {
  return step && rows > 0 ? `${plural(rows, 'row')} (${formatDuration(rows, step)})` : plural(rows, 'row');
}

/** "a, b and c", or "a, b, c and 4 more". One more is named, which takes no more room than counting it. */
export function listed(items: string[], most: number): string {
  const shown =
    items.length > most + 1 ? [...items.slice(0, most), `${formatCount(items.length - most)} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

/** ISO 8601 in UTC, without the parts that are zero. */
export function formatTime(milliseconds: number): string {
  const iso = new Date(milliseconds).toJSON() ?? '';
  return iso.replace(/(?:(?:(?:T00:00)?:00)?\.000)?Z$/, '').replace('T', ' ');
}

export function formatPercent(share: number): string {
  return `${formatNumber(100 * share, share > 0.99 ? 3 : 2)}%`;
}
