import * as vscode from 'vscode';
import {
  type AnalysisName,
  analysisNames,
  definitionOf,
  type Question,
} from '../../server/contract/analyses';
import { type PanelChoices, questionOf } from '../../server/contract/choices';
import type { MixingOptions } from '../../server/contract/options/mixing';
import type {
  ExportKind,
  FromPanel,
  PanelJob,
  PanelResults,
  Source,
  ToPanel,
} from '../../server/contract/protocol';
import { tabOf } from '../../server/contract/tabs';
import { nameOf } from '../documents';
import { truthFor } from '../samples';
import type { Server } from '../server';
import { settingsFor, type StoredChoices, withEditorEncoding } from '../stored-choices';
import { Jobs } from './jobs';
import { overviewOfAll } from './overview';
import { pageHtml } from './page';
import { revealLine, showNotes } from './problems';
import { siblingChains } from './siblings';
import { copySnippet, copyText, exportResult, pickExport, savePng } from './take-away';
import { watchFiles } from './watch';

export interface PanelServices {
  root: vscode.Uri;
  server: Server;
  stored: StoredChoices;
  diagnostics: vscode.DiagnosticCollection;
}

/** One panel: it keeps the user's choices, and keeps the results in step with them and with the files. */
export class AnalysisPanel {
  readonly jobs: Jobs;
  private watcher: vscode.Disposable;
  /** Counts changes of the files, and requests to try again. */
  private revision = 0;
  private changedMeanwhile = false;
  private lag = 1;
  private pngWanted = false;
  private disposed = false;

  constructor(
    readonly panel: vscode.WebviewPanel,
    public uris: vscode.Uri[],
    public choices: PanelChoices,
    private readonly services: PanelServices,
  ) {
    this.jobs = new Jobs(
      (message) => this.post(message),
      () => this.changedMeanwhile && this.filesChanged(),
    );
    this.watcher = watchFiles(uris, () => this.filesChanged());
    panel.webview.options = {
      enableScripts: true,
      localResourceRoots: [vscode.Uri.joinPath(services.root, 'dist')],
    };
    panel.webview.html = pageHtml(panel.webview, services.root);
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromPanel) => this.receive(message)),
      panel.onDidChangeViewState(() => this.changedMeanwhile && this.filesChanged()),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('mixlens') && this.choose(this.choices),
      ),
    );
    panel.onDidDispose(() => {
      this.disposed = true;
      this.jobs.cancel(() => true);
      for (const each of [listeners, this.watcher]) each.dispose();
      for (const uri of this.uris) services.diagnostics.delete(uri);
    });
    this.update();
  }

  /** Choices made outside the webview, which must be told of them. */
  choose(choices: PanelChoices): void {
    this.choices = choices;
    void this.describe();
    this.update();
  }

  setFiles(uris: vscode.Uri[]): void {
    for (const uri of this.uris) this.services.diagnostics.delete(uri);
    this.uris = uris;
    this.watcher.dispose();
    this.watcher = watchFiles(uris, () => this.filesChanged());
    this.choose(this.choices);
  }

  retry(): void {
    this.revision++;
    this.update();
  }

  async export(given?: ExportKind | 'png', target?: vscode.Uri, predict?: vscode.Uri): Promise<void> {
    const { analysis } = tabOf(this.choices.tab);
    const kind = given ?? (await pickExport(analysis));
    if (kind === 'png') this.requestPng();
    if (!kind || kind === 'png') return;
    const owner = [analysis, ...analysisNames].find((name) => kind in definitionOf(name).tables);
    const question = this.question(owner ?? analysis);
    await exportResult(
      this.services.server,
      { source: this.source, kind, question },
      { target, needed: predict },
    );
  }

  /** A hidden panel has no charts, so it is shown and asked once it is ready. */
  private requestPng(): void {
    this.pngWanted = !this.panel.visible;
    if (this.pngWanted) this.panel.reveal();
    else this.post({ type: 'requestPng' });
  }

  private get source(): Source {
    return { uris: this.uris.map(String), reading: withEditorEncoding(this.uris[0], this.choices.reading) };
  }

  private question(analysis: AnalysisName): Question {
    return questionOf(analysis, this.choices, settingsFor(this.uris[0]));
  }

  private post(message: ToPanel): void {
    if (this.disposed) return;
    void this.panel.webview.postMessage(message);
    if (!('job' in message) || message.job !== 'inspect') return;
    const { Information, Error } = vscode.DiagnosticSeverity;
    if (message.type === 'result')
      showNotes(this.services.diagnostics, this.uris, message.result.notes, Information);
    if (message.type === 'problem') showNotes(this.services.diagnostics, this.uris, [message.problem], Error);
  }

  private async describe(): Promise<void> {
    const [siblings, truth] = await Promise.all([
      siblingChains(this.uris),
      truthFor(this.services.root, this.uris),
    ]);
    const { uris, choices } = this;
    this.post({
      type: 'open',
      uris: uris.map(String),
      names: uris.map(nameOf),
      choices,
      settings: settingsFor(uris[0]),
      siblings: siblings.map(nameOf),
      truth,
    });
  }

  /** A file that grows faster than it can be analysed must not keep every analysis from finishing. */
  private filesChanged(): void {
    if (this.disposed) return;
    this.changedMeanwhile = this.jobs.busy || !this.panel.visible;
    if (this.changedMeanwhile) return;
    this.retry();
    void truthFor(this.services.root, this.uris).then((truth) => this.post({ type: 'truth', truth }));
  }

  private update(): void {
    const { jobs, source, revision, lag } = this;
    const { server } = this.services;
    const tab = tabOf(this.choices.tab);
    const wanted: readonly PanelJob[] = tab.jobs ?? [tab.analysis];
    const mixing = this.question('mixing').options as MixingOptions;
    this.panel.title = `MixLens: ${nameOf(this.uris[0])}${this.uris.length > 1 ? ` +${this.uris.length - 1}` : ''}`;
    jobs.cancel((job) => job !== 'inspect' && !wanted.includes(job));
    const ask = <N extends AnalysisName | 'dependenceMap'>(name: N, params: object): void => {
      if (name !== 'inspect' && !wanted.includes(name)) return;
      jobs.ensure(
        name,
        [source, revision, params],
        ({ token, progress }) =>
          server.request(name, { ...params, source } as never, token, progress) as Promise<PanelResults[N]>,
      );
    };
    const { columns, transforms, periods, burnIns, delta, horizon } = mixing;
    for (const name of analysisNames) ask(name, { options: this.question(name).options });
    ask('dependenceMap', { options: { columns, transforms, periods, burnIns }, lag });
    if (wanted.includes('overview')) {
      const options = {
        ...settingsFor(this.uris[0]),
        delta,
        horizon,
        ...(transforms?.length && { transforms, periods, burnIns }),
      };
      jobs.ensure('overview', [source, revision, options], (context) =>
        overviewOfAll(server, source, options, context),
      );
    }
  }

  private async receive(message: FromPanel): Promise<void> {
    switch (message.type) {
      case 'ready':
        await this.describe();
        this.jobs.replay();
        return this.pngWanted ? this.requestPng() : undefined;
      case 'choose':
        this.choices = message.choices;
        this.services.stored.remember(this.uris[0], message.choices.reading);
        return this.update();
      case 'dependenceMap':
        this.lag = message.lag;
        return this.update();
      case 'cancel':
        return this.jobs.cancel(() => true, 'The analysis was cancelled.');
      case 'retry':
        return this.retry();
      case 'addSiblings':
        return this.setFiles([...this.uris, ...(await siblingChains(this.uris))]);
      case 'reveal':
        return revealLine(this.uris[message.file ?? 0], message.line, this.panel.viewColumn);
      case 'copy':
        return copyText(message.text);
      case 'pickSnippet':
        return copySnippet(this.jobs.resultOf('mixing')?.series[0].snippets);
      case 'export':
        return this.export(message.kind);
      case 'savePng':
        return savePng(this.services.server, this.source, message.name, message.base64);
    }
  }
}
