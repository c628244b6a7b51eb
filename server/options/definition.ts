import { UserError } from '../user-error';

type ValueRule =
  | { type: 'integer' | 'number'; min: number; max: number }
  | { type: 'choice'; choices: readonly string[] }
  | { type: 'boolean' | 'text' }
  /** A repeatable flag. */
  | { type: 'list'; choices?: readonly string[] };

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
};

export type OptionDefinitions = Record<string, OptionDefinition>;

type ValueOf<D> = D extends { type: 'integer' | 'number' }
  ? number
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

export function flagOf(key: string, definition: OptionDefinition): string {
  return `--${definition.flag ?? key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Checks the given values and fills in the defaults. */
export function resolveOptions<D extends OptionDefinitions>(
  definitions: D,
  given: OptionsOf<D>,
): ResolvedOptionsOf<D> {
  const resolved: Record<string, unknown> = {};
  for (const [key, definition] of Object.entries(definitions)) {
    const value: unknown = given[key] ?? definition.default;
    if (value === undefined) continue;
    const wanted = unmetRequirement(definition, value);
    if (wanted) {
      throw new UserError(
        `${definition.label} (${flagOf(key, definition)}) must be ${wanted}, not ${value}.`,
      );
    }
    resolved[key] = value;
  }
  return resolved as ResolvedOptionsOf<D>;
}

function unmetRequirement(rule: ValueRule, value: unknown): string | null {
  switch (rule.type) {
    case 'integer':
    case 'number': {
      const whole = rule.type === 'integer';
      const inRange = typeof value === 'number' && value >= rule.min && value <= rule.max;
      if (inRange && (!whole || Number.isInteger(value))) return null;
      return `a ${whole ? 'whole ' : ''}number from ${rule.min} to ${rule.max}`;
    }
    case 'choice':
      return rule.choices.includes(value as string) ? null : `one of ${rule.choices.join(', ')}`;
    case 'boolean':
      return typeof value === 'boolean' ? null : 'true or false';
    case 'text':
      return typeof value === 'string' ? null : 'text';
    case 'list': {
      const allowed = (item: unknown): boolean =>
        typeof item === 'string' && (rule.choices?.includes(item) ?? true);
      if (Array.isArray(value) && value.every(allowed)) return null;
      return rule.choices ? `among ${rule.choices.join(', ')}` : 'a list of names';
    }
  }
}
