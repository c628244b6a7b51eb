import { UserError } from '../user-error';

type ValueRule =
  | { type: 'integer' | 'number'; min: number; max: number; repeatable?: true }
  | { type: 'choice'; choices: readonly string[] }
  /** A `file` is a path on the command line and a URI in the editor. */
  | { type: 'boolean' | 'text' | 'file' }
  /** A repeatable flag. `columns` lets one item name several, separated by commas. */
  | { type: 'list'; choices?: readonly string[]; columns?: true };

/** One option, from which its flag, its setting and its panel control all follow. */
export type OptionDefinition = ValueRule & {
  label: string;
  description: string;
  /** Without a default, leaving the option out lets the data decide. */
  default?: number | string | boolean;
  /** The flag's name, where it is not the key in kebab case. */
  flag?: string;
  /** Offered as the editor setting `mixlens.<key>`. */
  setting?: boolean;
  /** It means something only while that other option has one of these values, or without them, any. */
  requires?: { option: string; values?: readonly string[] };
  /** It means nothing while that other option is given, unless its value says what happens then anyway. */
  excludedBy?: { option: string; implied?: readonly string[] };
};

export type OptionDefinitions = Record<string, OptionDefinition>;

type ValueOf<D> = D extends { type: 'integer' | 'number' }
  ? D extends { repeatable: true }
    ? number[]
    : number
  : D extends { type: 'boolean' }
    ? boolean
    : D extends { type: 'list' }
      ? (D extends { choices: readonly (infer C)[] } ? C : string)[]
      : D extends { choices: readonly (infer C)[] }
        ? C
        : string;

export type OptionsOf<D> = { -readonly [K in keyof D]?: ValueOf<D[K]> };

export type ResolvedOptionsOf<D> = OptionsOf<D> & {
  -readonly [K in keyof D as D[K] extends { default: unknown } ? K : never]: ValueOf<D[K]>;
};

export function flagOf(key: string, definition: { flag?: string }): string {
  return `--${definition.flag ?? key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export const isRepeatable = (rule: ValueRule): boolean => rule.type === 'list' || 'repeatable' in rule;

function isExcluded(
  { excludedBy }: OptionDefinition,
  value: unknown,
  given: Record<string, unknown>,
): boolean {
  return (
    !!excludedBy && given[excludedBy.option] !== undefined && !excludedBy.implied?.includes(String(value))
  );
}

/** Whether the option would take effect beside the others that are given. */
function applies(definitions: OptionDefinitions, key: string, given: Record<string, unknown>): boolean {
  const { requires } = definitions[key];
  if (isExcluded(definitions[key], given[key], given)) return false;
  if (!requires) return true;
  const value = given[requires.option] ?? definitions[requires.option].default;
  return requires.values?.includes(String(value)) ?? value !== undefined;
}

/** Leaves out the options that other choices have made meaningless. */
export function withoutLapsed<D extends OptionDefinitions>(
  definitions: D,
  given: OptionsOf<D>,
): OptionsOf<D> {
  const kept = Object.entries(given).filter(
    ([key]) => key in definitions && applies(definitions, key, given),
  );
  return Object.fromEntries(kept) as OptionsOf<D>;
}

function refuseIfIdle(definitions: OptionDefinitions, key: string, given: Record<string, unknown>): void {
  if (given[key] === undefined || applies(definitions, key, given)) return;
  const { label, requires, excludedBy } = definitions[key];
  const excluded = isExcluded(definitions[key], given[key], given);
  const { option } = excluded ? excludedBy! : requires!;
  const other = definitions[option].label;
  throw new UserError(
    excluded
      ? `${label} has no effect when ${other} is given.`
      : `${label} has an effect only when ${other} is ${requires!.values?.join(' or ') ?? 'given'}.`,
    { options: [key, option] },
  );
}

/** Checks the given values and fills in the defaults. An option that would have no effect is refused. */
export function resolveOptions<D extends OptionDefinitions>(
  definitions: D,
  given: OptionsOf<D>,
): ResolvedOptionsOf<D> {
  const resolved: Record<string, unknown> = {};
  for (const [key, definition] of Object.entries(definitions)) {
    const value: unknown = given[key] ?? definition.default;
    if (value === undefined) continue;
    const wanted = unmetRequirement(definition, value);
    if (wanted)
      throw new UserError(`${definition.label} must be ${wanted}, not ${value}.`, { options: [key] });
    refuseIfIdle(definitions, key, given);
    resolved[key] = value;
  }
  return resolved as ResolvedOptionsOf<D>;
}

function unmetRequirement(rule: ValueRule, value: unknown): string | null {
  switch (rule.type) {
    case 'integer':
    case 'number': {
      const whole = rule.type === 'integer';
      const allowed = (item: unknown): boolean =>
        typeof item === 'number' &&
        item >= rule.min &&
        item <= rule.max &&
        (!whole || Number.isInteger(item));
      if (rule.repeatable ? Array.isArray(value) && value.every(allowed) : allowed(value)) return null;
      return `a ${whole ? 'whole ' : ''}number from ${rule.min} to ${rule.max}`;
    }
    case 'choice':
      return rule.choices.includes(value as string) ? null : `one of ${rule.choices.join(', ')}`;
    case 'boolean':
      return typeof value === 'boolean' ? null : 'true or false';
    case 'text':
    case 'file':
      return typeof value === 'string' ? null : 'text';
    case 'list': {
      const allowed = (item: unknown): boolean =>
        typeof item === 'string' && (rule.choices?.includes(item) ?? true);
      if (Array.isArray(value) && value.every(allowed)) return null;
      return rule.choices ? `among ${rule.choices.join(', ')}` : 'a list of names';
    }
  }
}
