import type { OptionDefinitions, OptionsOf, ResolvedOptionsOf } from './definition';
import { type MixingOptions, mixingOptions } from './mixing';
import { preparationOptions } from './preparation';

/** What one column's figures depend on. */
const perColumn = {
  ...preparationOptions,
  structure: mixingOptions.structure,
  delta: mixingOptions.delta,
  horizon: mixingOptions.horizon,
} as const;

export const columnsOptions = {
  columns: {
    ...mixingOptions.columns,
    label: 'Columns',
    description: 'A column to list. Without it, every measured column is.',
  },
  filter: {
    type: 'text',
    label: 'Filter',
    description: 'List only the columns whose name holds this text, in any case.',
  },
  without: { type: 'list', columns: true, label: 'Without', description: 'A column to leave out.' },
  plot: {
    type: 'list',
    columns: true,
    label: 'Plot',
    description: 'A column whose traces and ranks are drawn. For chains it is the worst unless given.',
  },
  ...perColumn,
} as const satisfies OptionDefinitions;

export type ColumnsOptions = OptionsOf<typeof columnsOptions>;
export type ResolvedColumnsOptions = ResolvedOptionsOf<typeof columnsOptions>;

/** Those that a column's overview heeds, complete and in one order, so that equal requests look equal. */
export function overviewOptions(given: MixingOptions): MixingOptions {
  const definitions: OptionDefinitions = perColumn;
  const entries = Object.keys(perColumn).map((key) => [
    key,
    given[key as keyof MixingOptions] ?? definitions[key].default,
  ]);
  return Object.fromEntries(entries);
}

/** What an overview is remembered under. */
export function overviewKey(column: string, options: MixingOptions): string {
  return JSON.stringify(['overview', column, overviewOptions(options)]);
}

/** Stan's columns such as stepsize__ describe the sampler, not the posterior; lp__ is the one that must converge too. */
export function listedColumns(columns: { name: string; measured: boolean }[]): string[] {
  const names = columns.filter(({ measured }) => measured).map(({ name }) => name);
  return names.includes('lp__') ? names.filter((name) => name === 'lp__' || !name.endsWith('__')) : names;
}

export function passesFilter(name: string, { filter = '' }: ColumnsOptions): boolean {
  return name.toLowerCase().includes(filter.toLowerCase());
}

export function chosenColumns(
  columns: { name: string; measured: boolean }[],
  options: ColumnsOptions,
): string[] {
  const without = new Set(options.without);
  const names = options.columns?.length ? [...new Set(options.columns)] : listedColumns(columns);
  return names.filter((name) => passesFilter(name, options) && !without.has(name));
}
