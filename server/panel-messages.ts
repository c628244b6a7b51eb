import type { FitOptions } from './options/fit';
import type { MixingOptions } from './options/mixing';
import type { ReadingOptions } from './options/reading';
import type { FitReport } from './reports/fit';
import type { InspectReport } from './reports/inspect';
import type { ColumnOverview, DependenceMap, MixingReport } from './reports/mixing';
import type { Problem } from './reports/notes';

export type TabId = 'mixing' | 'blocks' | 'fit' | 'columns' | 'data';

/** What the user has chosen. The host computes whatever the current tab needs for it. */
export interface PanelChoices {
  tab: TabId;
  reading: ReadingOptions;
  mixing: MixingOptions;
  fit: FitOptions;
}

/** Kept by the editor across hiding and reloads. `view` belongs to the webview. */
export interface StoredPanel {
  version: 1;
  uris: string[];
  choices: PanelChoices;
  view?: Record<string, unknown>;
}

export interface Results {
  inspect: InspectReport;
  mixing: MixingReport;
  fit: FitReport;
  dependenceMap: DependenceMap;
  /** Sent again as it grows, until every measured column is in it. */
  overview: { columns: ColumnOverview[]; total: number };
}

export type Job = keyof Results;

export type ExportKind = 'curve' | 'folds' | 'json' | 'html' | 'fitted' | 'predictions';

/** The host sends only what belongs to the latest choices and the latest text. */
export type ToPanel =
  | {
      type: 'open';
      uris: string[];
      names: string[];
      choices: PanelChoices;
      /** The editor's settings, which apply where `choices.mixing` is silent. */
      settings: MixingOptions;
      /** Files beside these that look like further chains of the same run. */
      siblings: string[];
      /** The true curve of an untouched simulated sample. */
      truth: { column: string; beta: number[] } | null;
    }
  | { type: 'progress'; job: Job; message: string; fraction?: number }
  | { [J in Job]: { type: 'result'; job: J; result: Results[J] } }[Job]
  | { type: 'problem'; job: Job; problem: Problem }
  | { type: 'cancelled'; job: Job }
  /** Asks for `savePng` with the tab's main chart. */
  | { type: 'requestPng' };

export type FromPanel =
  | { type: 'ready' }
  | { type: 'choose'; choices: PanelChoices }
  | { type: 'dependenceMap'; lag: number }
  | { type: 'cancel' | 'retry' | 'addSiblings' }
  | { type: 'reveal'; line: number; file?: number }
  | { type: 'copy'; text: string }
  | { type: 'export'; kind: ExportKind }
  | { type: 'savePng'; name: string; base64: string };
