import { html, type TemplateResult } from 'lit';
import {
  definitionsOf,
  type Group,
  hasEffect,
  type OptionGroups,
  presetOf,
} from '../../server/contract/choices';
import { isRepeatable } from '../../server/contract/options/definition';
import type { Store } from '../store';
import { checkbox, named, select, textField } from './controls';
import { typedValue } from './typed-value';

/** What an option turned out to be when it was left open, and the values to offer where its definition has none. */
export interface Hint {
  guess?: string | number;
  /** What an empty field means, where that is not a choice left to the data. */
  empty?: string;
  choices?: string[];
}

/**
 * The control that an option's definition calls for, or none while the option would have no effect. Emptying it
 * leaves the option to the data again.
 */
export function optionControl<G extends Group>(
  store: Store,
  group: G,
  key: keyof OptionGroups[G] & string,
  hint: Hint = {},
): TemplateResult {
  const { settings } = store.context!;
  if (!hasEffect(group, key, store.choices, settings)) return html``;
  const definition = definitionsOf(group)[key];
  const { label, description, type } = definition;
  const value: unknown = store.chosen(group)[key];
  const preset = presetOf(group, key, settings);
  const open =
    preset === undefined
      ? (hint.empty ?? `auto${hint.guess === undefined ? '' : ` (${hint.guess})`}`)
      : String(preset);
  const set = (next: unknown): void => store.change(group, { [key]: next } as OptionGroups[G]);

  const choices = hint.choices ?? (type === 'choice' ? definition.choices : undefined);
  if (choices) {
    const items = [...(preset === undefined ? [{ label: open, value: undefined }] : []), ...named(choices)];
    return select<unknown>(label, items, value ?? preset, set, description);
  }
  if (type === 'boolean') return checkbox(label, Boolean(value ?? preset), set);
  const help = isRepeatable(definition) ? `${description} Separate several with semicolons.` : description;
  return textField(
    label,
    [value ?? ''].flat().join('; '),
    open,
    (text) => set(typedValue(definition, text)),
    help,
  );
}
