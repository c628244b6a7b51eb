import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  flagOf,
  isRepeatable,
  type OptionDefinition,
  type OptionDefinitions,
  type OptionsOf,
} from '../contract/options/definition';
import type { Table } from '../table/table';

const PLACEHOLDERS = {
  integer: ' <n>',
  number: ' <value>',
  choice: ' <choice>',
  text: ' <value>',
  list: ' <value>',
  columns: ' <name>',
  file: ' <file>',
  boolean: '',
};

function numberFrom(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text)))
    throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

function optionFor(key: string, definition: OptionDefinition): Option {
  const { type, description } = definition;
  const choices =
    'choices' in definition && definition.choices ? ` One of: ${definition.choices.join(', ')}.` : '';
  const preset =
    definition.default !== undefined && type !== 'boolean' ? ` Default: ${definition.default}.` : '';
  const option = new Option(
    flagOf(key, definition) + PLACEHOLDERS['columns' in definition ? 'columns' : type],
    `${description}${choices}${preset}${isRepeatable(definition) ? ' Repeatable.' : ''}`,
  );
  if (type === 'boolean') return option;
  const parse = type === 'integer' || type === 'number' ? numberFrom : String;
  return isRepeatable(definition)
    ? option.argParser((item, earlier?: unknown[]) => [...(earlier ?? []), parse(item)])
    : option.argParser((item) => parse(item));
}

/** Gives the command a flag for each option, and returns a function that collects their values once it is parsed. */
export function addFlags<D extends OptionDefinitions>(
  command: Command,
  definitions: D,
  heading: string,
): () => OptionsOf<D> {
  const options = Object.entries(definitions).map(([key, definition]) => ({
    key,
    option: optionFor(key, definition).helpGroup(heading),
  }));
  for (const { option } of options) command.addOption(option);
  return () =>
    Object.fromEntries(
      options.map(({ key, option }) => [key, command.getOptionValue(option.attributeName())]),
    ) as OptionsOf<D>;
}

/** In the options that name columns, "a,b" is two names, unless a column has just that name. */
export function withColumnsSplit<O extends object>(
  definitions: OptionDefinitions,
  options: O,
  table: Table,
): O {
  const split = (item: string): string[] =>
    table.columns.some(({ name }) => name === item)
      ? [item]
      : item
          .split(',')
          .map((name) => name.trim())
          .filter(Boolean);
  const entries = Object.entries(options).map(([key, value]) => [
    key,
    'columns' in definitions[key] ? value?.flatMap(split) : value,
  ]);
  return Object.fromEntries(entries);
}
