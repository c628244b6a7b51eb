import '@vscode-elements/elements/dist/vscode-button/index.js';
import '@vscode-elements/elements/dist/vscode-checkbox/index.js';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import './controls.css';
import './name-picker';

export interface Item<T> {
  label: string;
  value: T;
}

export const named = <T extends string>(names: readonly T[]): Item<T>[] =>
  names.map((name) => ({ label: name, value: name }));

export const labelled = <T extends string>(labels: Record<T, string>): Item<T>[] =>
  (Object.keys(labels) as T[]).map((value) => ({ label: labels[value], value }));

type Changed<Target> = Event & { target: Target };
/** Longer lists can be filtered by typing. */
const SEARCHABLE_FROM = 25;

function field(label: string, control: unknown, help?: string): TemplateResult {
  return html`<div class="field" title=${help ?? ''}>
    <span aria-hidden="true">${label}</span>${control}
  </div>`;
}

function picker(
  label: string,
  names: string[],
  chosen: number[],
  multiple: boolean,
  onPick: (places: number[]) => void,
): TemplateResult {
  return html`<name-picker
    label=${label}
    ?multiple=${multiple}
    .names=${names}
    .chosen=${chosen.filter((place) => place >= 0)}
    @pick=${({ detail }: CustomEvent<number[]>) => onPick(detail)}
  ></name-picker>`;
}

export function select<T>(
  label: string,
  items: Item<T>[],
  chosen: T,
  onChange: (value: T) => void,
  help?: string,
): TemplateResult {
  const index = items.findIndex(({ value }) => value === chosen);
  const picked = ([place]: number[]): void => onChange(items[place].value);
  if (items.length >= SEARCHABLE_FROM)
    return field(
      label,
      picker(
        label,
        items.map((item) => item.label),
        [index],
        false,
        picked,
      ),
      help,
    );
  const option = (item: Item<T>, place: number): TemplateResult =>
    html`<option .selected=${live(place === index)}>${item.label}</option>`;
  // Without an entry of its own, a value that is not on offer would show as the first that is.
  const unlisted = html`<option disabled .selected=${live(true)}>${chosen}</option>`;
  const changed = ({ target }: Changed<HTMLSelectElement>): void => picked([target.selectedIndex]);
  const element = html`<select class="face" aria-label=${label} @change=${changed}>
    ${items.map(option)} ${index < 0 ? unlisted : nothing}
  </select>`;
  return field(label, element, help);
}

export function multiSelect(
  label: string,
  names: string[],
  chosen: string[],
  onChange: (names: string[]) => void,
  help?: string,
): TemplateResult {
  const picked = (places: number[]): void => onChange(places.map((place) => names[place]));
  return field(
    label,
    picker(
      label,
      names,
      chosen.map((name) => names.indexOf(name)),
      true,
      picked,
    ),
    help,
  );
}

type TextField = (
  label: string,
  value: string,
  placeholder: string,
  onText: (text: string) => void,
  help?: string,
) => TemplateResult;

const textFieldOn =
  (event: 'change' | 'input'): TextField =>
  (label, value, placeholder, onText, help) => {
    const heard = ({ type, target }: Changed<HTMLInputElement>): void => {
      if (type === event) onText(target.value);
    };
    const element = html`<input
      type="text"
      aria-label=${label}
      .value=${value}
      placeholder=${placeholder}
      @change=${heard}
      @input=${heard}
    />`;
    return field(label, element, help);
  };

/** Acts on Enter, or when it is left. */
export const textField = textFieldOn('change');
/** Acts on every key. */
export const liveTextField = textFieldOn('input');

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
