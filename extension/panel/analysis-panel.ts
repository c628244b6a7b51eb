import * as vscode from 'vscode';
import type { ExportKind, FromPanel, PanelContext, ToPanel } from '../../server/contract/protocol';
import { nameOf } from '../documents';
import { truthFor } from '../samples';
import type { Server } from '../server';
import { settingsFor, type StoredChoices } from '../stored-choices';
import { copySnippet, copyText } from './clipboard';
import { type ExportFiles, exportResult, pickExport, savePng } from './exports';
import { showPage } from './page';
import { revealLine } from './problems';
import { Results } from './results';
import { pickChains, siblingChains } from './siblings';
import type { PanelState } from './state';

export interface PanelServices {
  root: vscode.Uri;
  server: Server;
  stored: StoredChoices;
  diagnostics: vscode.DiagnosticCollection;
}

/** One panel in the editor: it sends its page the results, and does what the page asks for. */
export class AnalysisPanel {
  readonly results: Results;
  private surroundings: Pick<PanelContext, 'siblings' | 'truth'> = { siblings: [], truth: null };
  private turn = 0;
  private pngWanted = false;
  private disposed = false;

  constructor(
    readonly panel: vscode.WebviewPanel,
    readonly state: PanelState,
    private readonly services: PanelServices,
  ) {
    const results = new Results(state, services.server, services.diagnostics, {
      isVisible: () => panel.visible,
      describe: () => this.describe(),
      showJob: (job, state, keepsResult) => this.post({ type: 'job', job, state, keepsResult }),
      filesChanged: () => void this.findSurroundings(),
    });
    this.results = results;
    showPage(panel, services.root);
    const owned = vscode.Disposable.from(
      results,
      panel.webview.onDidReceiveMessage((message: FromPanel) => this.receive(message)),
      panel.onDidChangeViewState(() => {
        if (!panel.visible) return;
        results.catchUp();
        results.update();
      }),
      services.stored.onDidChange(() => results.update()),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('mixlens') && results.update(),
      ),
    );
    panel.onDidDispose(() => {
      this.disposed = true;
      owned.dispose();
      state.forget();
    });
  }

  setFiles(uris: vscode.Uri[]): void {
    // The user may have closed the panel while picking the files.
    if (this.disposed) return;
    this.state.setFiles(uris);
    this.results.following.watch(uris);
    this.surroundings = { siblings: [], truth: null };
    this.results.update();
    void this.findSurroundings();
  }

  async export(given?: ExportKind | 'png', files: ExportFiles = {}): Promise<void> {
    const kind = given ?? (await pickExport(this.state.choices.tab));
    if (kind === 'png') return this.requestPng();
    if (!kind) return;
    const { source, following } = this.results;
    const current = following.stale ? { ...source, snapshot: undefined } : source;
    await exportResult(this.services, current, this.state, kind, files);
  }

  /** A hidden panel has no charts, so it is shown and asked once it is ready. */
  private requestPng(): void {
    this.pngWanted = !this.panel.visible;
    if (this.pngWanted) this.panel.reveal();
    else this.post({ type: 'requestPng' });
  }

  private post(message: ToPanel): void {
    if (!this.disposed) void this.panel.webview.postMessage(message);
  }

  private describe(): void {
    const { id, uris, choices } = this.state;
    const names = uris.map(nameOf);
    this.panel.title = `MixLens: ${names[0]}${names.length > 1 ? ` +${names.length - 1}` : ''}`;
    const changes = this.results.following.status;
    const context = { id, names, choices, settings: settingsFor(uris[0]), changes, ...this.surroundings };
    this.post({ type: 'context', context, turn: this.turn });
  }

  private async findSurroundings(): Promise<void> {
    const { uris } = this.state;
    const [siblings, truth] = await Promise.all([siblingChains(uris), truthFor(this.services.root, uris)]);
    if (this.disposed || uris.join() !== this.state.uris.join()) return;
    this.surroundings = { siblings: siblings.map(nameOf), truth };
    this.describe();
  }

  private async receive(message: FromPanel): Promise<void> {
    const { results } = this;
    const { uris } = this.state;
    switch (message.type) {
      case 'ready':
        this.turn = 0;
        this.describe();
        results.showAll();
        if (this.pngWanted) this.requestPng();
        return this.findSurroundings();
      case 'choose':
        this.turn = message.turn;
        results.jobs.allowAgain(({ stopped }) => Boolean(stopped));
        return results.choose(message.choices);
      case 'dependenceMap':
        if (message.lag === this.state.lag) return;
        this.state.setLag(message.lag);
        return results.update();
      case 'cancel':
      case 'pause':
        results.following.paused = true;
        if (message.type === 'cancel') results.jobs.stop();
        return this.describe();
      case 'retry':
        return results.retry();
      case 'addSiblings':
        return this.setFiles([...uris, ...(await siblingChains(uris))]);
      case 'pickChains':
        return this.setFiles(await pickChains(uris));
      case 'keepFiles':
        return this.setFiles(message.files.map((file) => uris[file]));
      case 'reveal':
        return revealLine(uris[message.file ?? 0], message.line, this.panel.viewColumn);
      case 'copy':
        return copyText(message.text);
      case 'pickSnippet':
        return copySnippet(results.jobs.resultOf('mixing'));
      case 'export':
        return this.export(message.kind);
      case 'savePng':
        return savePng(this.services, results.source, message.name, message.base64);
    }
  }
}
