import { definitionOf, type Question } from '../contract/analyses';
import type { OptionDefinitions } from '../contract/options/definition';
import { asFlags, quoted } from '../contract/options/flags';
import { type ReadingOptions, readingOptions } from '../contract/options/reading';

/** Defaults need no flag. An empty list of columns does, since leaving it out would let the data decide. */
function flagsFor(definitions: OptionDefinitions, options: object): string {
  const needed = Object.entries(options)
    .filter(([key, value]) => value !== definitions[key].default)
    .map(([key, value]) => [key, 'columns' in definitions[key] && value?.length === 0 ? '' : value]);
  return asFlags(definitions, Object.fromEntries(needed));
}

/** The command that answers this question, for a POSIX shell. */
export function commandLine(
  { analysis, options }: Question,
  paths: string[],
  reading: ReadingOptions,
): string {
  const files = paths.map((path) => quoted(/^-./.test(path) ? `./${path}` : path));
  const flags = [flagsFor(definitionOf(analysis).options, options), flagsFor(readingOptions, reading)];
  return ['mixlens', analysis, ...files, ...flags].filter(Boolean).join(' ');
}
