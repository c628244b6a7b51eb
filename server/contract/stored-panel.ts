import { noChoices, type PanelChoices } from './choices';

/** The webview's own state, which the editor keeps across hiding and reloads. */
export interface StoredView {
  version: 2;
  /** Names the panel's files and choices. The extension keeps those, since a hidden webview hears of no change. */
  id: string;
  /** Folded sections, axes, zoom, sorting. */
  view: Record<string, unknown>;
}

/** Held the files and choices too. One period and one burn-in served every step of their kind. */
export interface StoredView1 extends Pick<StoredView, 'view'> {
  version: 1;
  uris: string[];
  choices: Pick<PanelChoices, 'tab' | 'reading' | 'mixing' | 'fit'> & {
    mixing: { period?: number; burnIn?: number };
  };
}

export function upgradedChoices({ choices }: StoredView1): PanelChoices {
  const { period, burnIn, ...mixing } = choices.mixing;
  const forEach = (kind: string, value?: number): number[] =>
    (mixing.transforms ?? []).flatMap((name) => (name === kind ? (value ?? []) : []));
  const steps = { periods: forEach('deseason', period), burnIns: forEach('drop-burn-in', burnIn) };
  return { ...noChoices(), ...choices, mixing: { ...mixing, ...steps } };
}
