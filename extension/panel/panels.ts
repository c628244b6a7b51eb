import * as vscode from 'vscode';
import type { PanelChoices } from '../../server/contract/choices';
import { isBinaryFile } from '../../server/contract/data-files';
import { type StoredView, type StoredView1, upgradedChoices } from '../../server/contract/stored-panel';
import { openDocumentAt } from '../documents';
import { AnalysisPanel, type PanelServices } from './analysis-panel';
import { newRecord, type PanelRecords, PanelState } from './state';

const VIEW_TYPE = 'mixlens.analysis';
/** Opening a document is how the editor finds its encoding; beyond this size that costs more than it is worth. */
const OPEN_UP_TO = 2 ** 20;

/** If this fails, the server's own attempt to read the file says why. */
async function letEditorDecode(uris: vscode.Uri[]): Promise<void> {
  const open = async (uri: vscode.Uri): Promise<void> => {
    const small = uri.scheme !== 'file' || (await vscode.workspace.fs.stat(uri)).size <= OPEN_UP_TO;
    if (small) await vscode.workspace.openTextDocument(uri);
  };
  const unopened = uris.filter((uri) => !isBinaryFile(uri.path) && !openDocumentAt(String(uri)));
  await Promise.allSettled(unopened.map(open));
}

/** Saving may change line endings and trim lines. */
const withoutSpace = (document: vscode.TextDocument): string => document.getText().replace(/\s/g, '');

/** The open panels, one for each set of files. */
export class Panels {
  private all: AnalysisPanel[] = [];

  constructor(
    private readonly services: PanelServices,
    private readonly records: PanelRecords,
  ) {}

  /** The active panel, or else the one that was active last. */
  get current(): AnalysisPanel | undefined {
    return this.all.at(-1);
  }

  showing(uri: vscode.Uri): AnalysisPanel | undefined {
    return this.all.findLast(({ state }) => state.uris.some((each) => each.toString() === uri.toString()));
  }

  /** `cell` is where the user clicked, and `column` is where a new panel goes. */
  async open(
    uris: vscode.Uri[],
    change: (choices: PanelChoices) => PanelChoices,
    { cell, column }: { cell?: vscode.Position; column?: vscode.ViewColumn } = {},
  ): Promise<void> {
    this.services.server.warmUp();
    await letEditorDecode(uris);
    let analysis = this.all.find(({ state }) => state.uris.join() === uris.join());
    analysis?.panel.reveal();
    if (!analysis) {
      const place = column ?? this.current?.panel.viewColumn ?? vscode.ViewColumn.Beside;
      analysis = this.adopt(
        vscode.window.createWebviewPanel(VIEW_TYPE, 'MixLens', place),
        this.newState(uris),
      );
    }
    await this.promote(analysis).results.start(change(analysis.state.choices), cell);
  }

  retryAll(): void {
    for (const each of this.all) each.results.retry();
  }

  /** Restores panels after a reload, and follows files that get another name. */
  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (panel, view?: StoredView | StoredView1) => {
          const state = view && this.restoredState(view);
          if (!state) return void panel.dispose();
          await letEditorDecode(state.uris);
          await this.adopt(panel, state).results.start(state.choices);
        },
      }),
      vscode.workspace.onDidRenameFiles(({ files }) => this.follow(files)),
      vscode.workspace.onDidSaveTextDocument((saved) => this.followUntitled(saved)),
    );
  }

  private newState(uris: vscode.Uri[]): PanelState {
    return new PanelState(newRecord(uris), this.records, this.services.stored);
  }

  private restoredState(view: StoredView | StoredView1): PanelState | undefined {
    if (view.version === 2) {
      const record = this.records.get(view.id);
      return record && new PanelState(record, this.records, this.services.stored);
    }
    const state = this.newState(view.uris.map((uri) => vscode.Uri.parse(uri)));
    const choices = upgradedChoices(view);
    state.choose({ ...choices, reading: { ...choices.reading, ...state.choices.reading } });
    return state;
  }

  private follow(renames: vscode.FileRenameEvent['files']): void {
    // A folder's renaming is one event for all that it holds.
    const moved = (uri: string): string => {
      const rename = renames.find(({ oldUri }) => `${uri}/`.startsWith(`${oldUri}/`));
      return rename ? rename.newUri + uri.slice(String(rename.oldUri).length) : uri;
    };
    this.services.stored.follow(moved);
    this.records.follow(moved);
    for (const analysis of this.all) {
      const uris = analysis.state.uris.map((uri) => vscode.Uri.parse(moved(String(uri))));
      if (uris.join() !== analysis.state.uris.join()) analysis.setFiles(uris);
    }
  }

  /** No event says which file an untitled buffer became. It is still open, with the same text, when that is saved. */
  private followUntitled(saved: vscode.TextDocument): void {
    for (const analysis of this.all) {
      const [uri] = analysis.state.uris;
      const buffer = uri.scheme === 'untitled' ? openDocumentAt(String(uri)) : undefined;
      if (buffer && withoutSpace(buffer) === withoutSpace(saved)) analysis.setFiles([saved.uri]);
    }
  }

  private promote(analysis: AnalysisPanel): AnalysisPanel {
    this.all = [...this.all.filter((each) => each !== analysis), analysis];
    return analysis;
  }

  private adopt(panel: vscode.WebviewPanel, state: PanelState): AnalysisPanel {
    const analysis = new AnalysisPanel(panel, state, this.services);
    panel.onDidChangeViewState(() => panel.active && this.promote(analysis));
    panel.onDidDispose(() => {
      this.all = this.all.filter((each) => each !== analysis);
    });
    return this.promote(analysis);
  }
}
