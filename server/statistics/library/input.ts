import type { Run, Series } from '../series/series';

/** Evenly spaced values in time order. NaN, an infinity, null and undefined are missing, and keep their place. */
export type Values = ArrayLike<number | null | undefined>;

/** One series, or several: the chains of a sampler, or the series of a panel. */
export type SeriesInput = Values | readonly Values[];

export interface GroupOptions {
  /** Several series are chains that should share one distribution, unless this is false. */
  chains?: boolean;
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

function numberFrom(value: unknown): number {
  if (value === null || value === undefined) return NaN;
  if (typeof value !== 'number')
    throw new TypeError(`The values must be numbers, and one is a ${typeof value}.`);
  return Number.isFinite(value) ? value : NaN;
}

/** A copy, so the caller's arrays are never written to. */
export function seriesFrom(input: SeriesInput, { chains = true }: GroupOptions = {}): Series {
  if (!isList(input))
    throw new TypeError('The series must be an array of numbers, or an array of such arrays.');
  const groups = (isList(input[0]) ? Array.from(input as Values[]) : [input as Values]).filter(
    ({ length }) => length > 0,
  );
  const values = new Float64Array(groups.reduce((total, { length }) => total + length, 0));
  const runs: Run[] = [];
  for (const [group, each] of groups.entries()) {
    const start = runs.at(-1)?.end ?? 0;
    for (let t = 0; t < each.length; t++) values[start + t] = numberFrom(each[t]);
    runs.push({ start, end: start + each.length, group });
  }
  return { values, runs, chains: chains && groups.length > 1 };
}

/** Returns the value if it lies in the range. */
export function checked(
  name: string,
  value: number,
  min: number,
  max: number,
  kind: 'whole' | 'any' = 'any',
): number {
  if (
    typeof value === 'number' &&
    value >= min &&
    value <= max &&
    (kind === 'any' || Number.isInteger(value))
  )
    return value;
  throw new RangeError(
    `${name} must be a ${kind === 'whole' ? 'whole ' : ''}number from ${min} to ${max}, not ${value}.`,
  );
}

export function oneOf<T extends string>(name: string, value: T, choices: string[]): T {
  if (choices.includes(value)) return value;
  throw new RangeError(`${name} must be one of ${choices.join(', ')}, not ${value}.`);
}
