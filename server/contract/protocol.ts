// Every message between the server, the extension and the panel.

import {
  analyses,
  type AnalysisName,
  analysisNames,
  type OptionsFor,
  type Question,
  type Reports,
  type TableName,
} from './analyses';
import type { PanelChoices } from './choices';
import type { MixingOptions } from './options/mixing';
import type { ReadingOptions } from './options/reading';
import type { Overview } from './reports/columns';
import type { DependenceMap } from './reports/mixing';
import type { Note, Problem } from './reports/notes';
import type { PanelJob } from './tabs';
import type { Undo } from './undo';

/** Files read as one table. The server reads a file from disk unless it has been opened with `didOpen`. */
export interface Source {
  uris: string[];
  reading: ReadingOptions;
  /** Requests with the same snapshot get the same rows, even while the file grows. */
  snapshot?: string;
}

export type ExportKind = 'html' | 'json' | TableName;

type AnalysisRequests = { [N in AnalysisName]: { params: { options?: OptionsFor<N> }; result: Reports[N] } };

interface Saving {
  target: string;
  /** The user has agreed to replace whatever is there. */
  force?: boolean;
}

/** Each is sent as the LSP request `mixlens/NAME`, with a `source` and perhaps a `progressToken` beside its parameters. */
export interface Requests extends AnalysisRequests {
  dependenceMap: { params: { options: MixingOptions; lag: number }; result: DependenceMap };
  /** Of every listed column. Its progress holds the rows so far. */
  overview: { params: { options: MixingOptions }; result: Overview };
  /** The measured column at a 0-based place in the first file. */
  columnAt: { params: { line: number; character: number }; result: string | null };
  /** A page holds the answers to all the questions. Any other export is of the first. */
  export: { params: Saving & { kind: ExportKind; questions: Question[] }; result: { notes: Note[] } };
  saveChart: { params: Saving & { base64: string }; result: { notes: Note[] } };
}

export type RequestName = keyof Requests;
export type ParamsOf<N extends RequestName> = Requests[N]['params'] & {
  source: Source;
  progressToken?: string;
};
export type ResultOf<N extends RequestName> = Requests[N]['result'];

/** The analyses that a request asks for. */
export function questionsIn(name: RequestName, params: ParamsOf<RequestName>): Question[] {
  if ('questions' in params) return params.questions;
  const options = ('options' in params && params.options) || {};
  return name in analyses ? [{ analysis: name, options } as Question] : [];
}

/** The value of `$/progress`. */
export interface Progress {
  message: string;
  fraction?: number;
  /** The result so far. */
  partial?: Overview;
}

/** What `textDocument/hover` takes beyond the standard. */
export interface HoverExtras {
  reading?: ReadingOptions;
  options?: MixingOptions;
}

/**
 * The only command that a hover links to. Its arguments are a URI, a column and a tab, each in base64url so that no
 * decoding of the link can change them.
 */
export const OPEN_COLUMN_COMMAND = 'mixlens.openColumn';

export type PanelResults = { [J in PanelJob]: ResultOf<J> };

export const panelJobs: PanelJob[] = [...analysisNames, 'dependenceMap', 'overview'];

export interface JobState<J extends PanelJob = PanelJob> {
  /** Kept while a newer one is computed, so that the panel does not flash, and after that one is stopped. */
  result?: PanelResults[J];
  progress?: Progress;
  problem?: Problem;
  /** The user has cancelled the latest run. */
  stopped?: true;
  undos?: Undo[];
}

/** What a panel is about, apart from its results. */
export interface PanelContext {
  id: string;
  names: string[];
  choices: PanelChoices;
  /** The editor's settings, which apply where `choices.mixing` is silent. */
  settings: MixingOptions;
  /** Files beside these that look like further chains of the same run. */
  siblings: string[];
  /** The true curve of an untouched simulated sample. */
  truth: { column: string; beta: number[] } | null;
  /** Null until the files first change. */
  changes: 'followed' | 'paused' | null;
}

/** The extension sends only what belongs to the latest choices. */
export type ToPanel =
  /** `turn` is that of the last `choose` that it has seen. */
  | { type: 'context'; context: PanelContext; turn: number }
  /** With `keepsResult` the result is the one sent before, and is left out. */
  | { type: 'job'; job: PanelJob; state: JobState; keepsResult?: boolean }
  /** Asks for `savePng` with the tab's first chart. */
  | { type: 'requestPng' };

export type FromPanel =
  | { type: 'ready' | 'cancel' | 'retry' | 'pause' | 'addSiblings' | 'pickChains' | 'pickSnippet' }
  | { type: 'keepFiles'; files: number[] }
  | { type: 'choose'; choices: PanelChoices; turn: number }
  | { type: 'dependenceMap'; lag: number }
  | { type: 'reveal'; line: number; file?: number }
  | { type: 'copy'; text: string }
  | { type: 'export'; kind?: ExportKind }
  | { type: 'savePng'; name: string; base64: string | null };
