import { noChoices, type PanelChoices } from './choices';

/** Kept by the editor across hiding and reloads. */
export interface StoredPanel {
  version: 2;
  uris: string[];
  choices: PanelChoices;
  /** Belongs to the webview: folded sections, axes, sorting. */
  view: Record<string, unknown>;
}

/** Had one period and one burn-in, which served every step of their kind and meant nothing without one. */
interface StoredPanel1 extends Omit<StoredPanel, 'version' | 'choices'> {
  version: 1;
  choices: PanelChoices & { mixing: { period?: number; burnIn?: number } };
}

export type AnyStoredPanel = StoredPanel1 | StoredPanel;

export function upgradedPanel(stored: AnyStoredPanel): StoredPanel {
  if (stored.version === 2) return { ...stored, choices: { ...noChoices(), ...stored.choices } };
  const { period, burnIn, ...mixing } = stored.choices.mixing;
  const forEach = (kind: string, value?: number): number[] =>
    (mixing.transforms ?? []).flatMap((name) => (name === kind ? (value ?? []) : []));
  const steps = { periods: forEach('deseason', period), burnIns: forEach('drop-burn-in', burnIn) };
  return {
    ...stored,
    version: 2,
    choices: { ...noChoices(), ...stored.choices, mixing: { ...mixing, ...steps } },
  };
}
