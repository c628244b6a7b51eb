import * as vscode from 'vscode';
import { noChoices, type PanelChoices } from '../../server/contract/choices';
import { type AnyStoredPanel, upgradedPanel } from '../../server/contract/stored-panel';
import { AnalysisPanel, type PanelServices } from './analysis-panel';

const VIEW_TYPE = 'mixlens.analysis';
/** Opening a document is how the editor finds its encoding; beyond this size that costs more than it is worth. */
const OPEN_UP_TO = 2 ** 20;

async function letEditorDecode(uri: vscode.Uri): Promise<void> {
  const small = uri.scheme !== 'file' || (await vscode.workspace.fs.stat(uri)).size <= OPEN_UP_TO;
  if (small) await vscode.workspace.openTextDocument(uri);
}

/** The open panels, one for each set of files. */
export class Panels {
  private all: AnalysisPanel[] = [];

  constructor(private readonly services: PanelServices) {}

  /** The active panel, or else the one that was active last. */
  get current(): AnalysisPanel | undefined {
    return this.all.at(-1);
  }

  showing(uri: vscode.Uri): AnalysisPanel | undefined {
    return this.all.findLast(({ uris }) => uris.some((each) => each.toString() === uri.toString()));
  }

  async open(uris: vscode.Uri[], change: (choices: PanelChoices) => PanelChoices): Promise<AnalysisPanel> {
    // If this fails, the server's own attempt to read the file says why.
    await Promise.allSettled(uris.map(letEditorDecode));
    const existing = this.all.find((each) => each.uris.join() === uris.join());
    if (existing) {
      existing.panel.reveal();
      existing.choose(change(existing.choices));
      return this.promote(existing);
    }
    const choices = change({ ...noChoices(), reading: this.services.stored.readingOf(uris[0]) });
    const panel = vscode.window.createWebviewPanel(
      VIEW_TYPE,
      'MixLens',
      this.current?.panel.viewColumn ?? vscode.ViewColumn.Beside,
    );
    return this.adopt(panel, uris, choices);
  }

  retryAll(): void {
    for (const each of this.all) each.retry();
  }

  /** Restores panels after a reload, and follows files that are renamed. */
  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (panel, state: AnyStoredPanel | undefined) => {
          if (!state) return void panel.dispose();
          const uris = state.uris.map((uri) => vscode.Uri.parse(uri));
          await Promise.allSettled(uris.map(letEditorDecode));
          this.adopt(panel, uris, upgradedPanel(state).choices);
        },
      }),
      vscode.workspace.onDidRenameFiles(({ files }) => {
        // A folder's renaming is one event for all that it holds.
        const moved = (uri: string): string => {
          const rename = files.find(({ oldUri }) => `${uri}/`.startsWith(`${oldUri}/`));
          return rename ? rename.newUri + uri.slice(String(rename.oldUri).length) : uri;
        };
        this.services.stored.follow(moved);
        for (const analysis of this.all) {
          const uris = analysis.uris.map(String).map(moved);
          if (uris.join() !== analysis.uris.join())
            analysis.setFiles(uris.map((uri) => vscode.Uri.parse(uri)));
        }
      }),
    );
  }

  private promote(analysis: AnalysisPanel): AnalysisPanel {
    this.all = [...this.all.filter((each) => each !== analysis), analysis];
    return analysis;
  }

  private adopt(panel: vscode.WebviewPanel, uris: vscode.Uri[], choices: PanelChoices): AnalysisPanel {
    const analysis = new AnalysisPanel(panel, uris, choices, this.services);
    panel.iconPath = vscode.Uri.joinPath(this.services.root, 'media', 'icon.png');
    panel.onDidChangeViewState(() => panel.active && this.promote(analysis));
    panel.onDidDispose(() => (this.all = this.all.filter((each) => each !== analysis)));
    return this.promote(analysis);
  }
}
