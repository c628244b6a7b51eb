import { flagOf, type OptionDefinitions } from './definition';

/** As one word for a POSIX shell. */
export function quoted(value: unknown): string {
  return /^[\w./=-]+$/.test(String(value)) ? String(value) : `'${String(value).replaceAll("'", "'\\''")}'`;
}

/** A choice of options as the flags that make it. */
export function asFlags(definitions: OptionDefinitions, options: object): string {
  const flagWith = (key: string, value: unknown): string =>
    flagOf(key, definitions[key]) + (value === true ? '' : ` ${quoted(value)}`);
  return Object.entries(options)
    .filter(([, value]) => value !== undefined && value !== false)
    .flatMap(([key, value]) => [value].flat().map((item) => flagWith(key, item)))
    .join(' ');
}
