import type { TemplateResult } from 'lit';
import { definitionsOf, type Group, type OptionGroups, settingsIn } from '../../server/contract/choices';
import { isRepeatable } from '../../server/contract/options/definition';
import type { Store } from '../store';
import { checkbox, named, select, textField } from './controls';

/** What an option turned out to be when it was left open, and the values to offer where its definition has none. */
export interface Hint {
  guess?: string | number;
  choices?: string[];
}

/** The control that an option's definition calls for. Emptying it leaves the option to the data again. */
export function optionControl<G extends Group>(
  store: Store,
  group: G,
  key: keyof OptionGroups[G] & string,
  hint: Hint = {},
): TemplateResult {
  const definition = definitionsOf(group)[key];
  const { label, description, type } = definition;
  const value: unknown = store.chosen(group)[key];
  const preset = settingsIn(store.setting!.settings, group)[key] ?? definition.default;
  const open =
    preset === undefined ? `auto${hint.guess === undefined ? '' : ` (${hint.guess})`}` : String(preset);
  const set = (next: unknown): void => store.change(group, { [key]: next } as OptionGroups[G]);

  const choices = hint.choices ?? (type === 'choice' ? definition.choices : undefined);
  if (choices) {
    const items = [...(preset === undefined ? [{ label: open, value: undefined }] : []), ...named(choices)];
    return select<unknown>(label, items, value ?? preset, set, description);
  }
  if (type === 'boolean') return checkbox(label, Boolean(value), set);
  const parseItem = (text: string): unknown => {
    const number = Number(
      type === 'integer' && /^\d{1,3}(?:[,. ]\d{3})+$/.test(text)
        ? text.replace(/\D/g, '')
        : text.replace(',', '.'),
    );
    // Text that is no number is passed on as it is, for the server to say what is wrong with it.
    return (type !== 'integer' && type !== 'number') || Number.isNaN(number) ? text : number;
  };
  const several = isRepeatable(definition);
  const parse = (text: string): unknown =>
    several
      ? text
          .split(';')
          .map((item) => item.trim())
          .filter(Boolean)
          .map(parseItem)
      : parseItem(text);
  const help = several ? `${description} Separate several with semicolons.` : description;
  return textField(
    label,
    [value ?? ''].flat().join('; '),
    open,
    (text) => set(text ? parse(text) : undefined),
    help,
  );
}
