import { type Command, InvalidArgumentError, Option } from 'commander';
import { flagOf, type OptionDefinition, type OptionDefinitions, type OptionsOf } from '../options/definition';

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
  const placeholder = {
    integer: ' <n>',
    number: ' <value>',
    choice: ' <name>',
    text: ' <name>',
    list: ' <name>',
    boolean: '',
  }[type];
  const option = new Option(
    flagOf(key, definition) + placeholder,
    `${description}${choices}${preset}${type === 'list' ? ' Repeatable.' : ''}`,
  );
  if (type === 'integer' || type === 'number') return option.argParser(numberFrom);
  return type === 'list'
    ? option.argParser((item, earlier?: string[]) => [...(earlier ?? []), item])
    : option;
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

/** A choice of options as the flags that make it. */
export function asFlags(definitions: OptionDefinitions, options: object): string {
  const quoted = (value: unknown): string =>
    /^[\w.=-]+$/.test(String(value)) ? String(value) : `'${String(value).replaceAll("'", "'\\''")}'`;
  return Object.entries(options)
    .flatMap(([key, value]) =>
      [value].flat().map((item) => `${flagOf(key, definitions[key])} ${quoted(item)}`),
    )
    .join(' ');
}
