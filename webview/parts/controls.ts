import '@vscode-elements/elements/dist/vscode-button/index.js';
import '@vscode-elements/elements/dist/vscode-checkbox/index.js';
import '@vscode-elements/elements/dist/vscode-multi-select/index.js';
import '@vscode-elements/elements/dist/vscode-single-select/index.js';
import '@vscode-elements/elements/dist/vscode-textfield/index.js';
import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';

export interface Item<T> {
  label: string;
  value: T;
}

export const named = <T extends string>(names: readonly T[]): Item<T>[] =>
  names.map((name) => ({ label: name, value: name }));

type Changed<Target> = Event & { target: Target };
/** Longer lists can be filtered by typing. */
const SEARCHABLE_FROM = 25;

function field(label: string, control: unknown, help?: string): TemplateResult {
  return html`<div class="field" title=${help ?? ''}>
    <span aria-hidden="true">${label}</span>${control}
  </div>`;
}

/** The element is made anew only when its items change, so that an open list survives a refresh. */
function listing<T>(items: Item<T>[], element: (options: unknown) => TemplateResult): unknown {
  const options = (): object[] => items.map(({ label }, index) => ({ label, value: String(index) }));
  return keyed(JSON.stringify(items.map(({ label }) => label)), element(guard([], options)));
}

export function select<T>(
  label: string,
  items: Item<T>[],
  chosen: T,
  onChange: (value: T) => void,
  help?: string,
): TemplateResult {
  const index = items.findIndex(({ value }) => value === chosen);
  const changed = ({ target }: Changed<{ selectedIndex: number }>): void =>
    items[target.selectedIndex] && onChange(items[target.selectedIndex].value);
  const element = (options: unknown): TemplateResult =>
    html`<vscode-single-select
      label=${label}
      ?combobox=${items.length >= SEARCHABLE_FROM}
      filter="contains"
      .options=${options}
      .selectedIndex=${live(index)}
      @change=${changed}
    ></vscode-single-select>`;
  return field(label, listing(items, element), help);
}

export function multiSelect(
  label: string,
  names: string[],
  chosen: string[],
  onChange: (names: string[]) => void,
  help?: string,
): TemplateResult {
  const indexes = chosen.map((name) => names.indexOf(name)).filter((index) => index >= 0);
  const changed = ({ target }: Changed<{ selectedIndexes: number[] }>): void =>
    onChange(target.selectedIndexes.toSorted((a, b) => a - b).map((index) => names[index]));
  const element = (options: unknown): TemplateResult =>
    html`<vscode-multi-select
      label=${label}
      ?combobox=${names.length >= SEARCHABLE_FROM}
      filter="contains"
      .options=${options}
      .selectedIndexes=${guard([indexes.join()], () => indexes)}
      @change=${changed}
    ></vscode-multi-select>`;
  return field(label, listing(named(names), element), help);
}

export function textField(
  label: string,
  value: string,
  placeholder: string,
  onChange: (text: string) => void,
  help?: string,
): TemplateResult {
  const changed = ({ target }: Changed<{ value: string }>): void => onChange(target.value.trim());
  return field(
    label,
    html`<vscode-textfield
      .label=${label}
      .value=${value}
      placeholder=${placeholder}
      @change=${changed}
    ></vscode-textfield>`,
    help,
  );
}

export function checkbox(
  label: string,
  checked: boolean,
  onChange: (checked: boolean) => void,
): TemplateResult {
  return html`<vscode-checkbox
    label=${label}
    .checked=${live(checked)}
    @change=${({ target }: Changed<{ checked: boolean }>) => onChange(target.checked)}
  ></vscode-checkbox>`;
}

export function button(label: string, onClick: () => void, primary = false): TemplateResult {
  return html`<vscode-button ?secondary=${!primary} @click=${onClick}>${label}</vscode-button>`;
}

export function link(label: string, onClick: () => void): TemplateResult {
  return html`<button class="link" @click=${onClick}>${label}</button>`;
}
