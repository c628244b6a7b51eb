import * as vscode from 'vscode';
import { forColumns, type PanelChoices, withColumn } from '../../server/contract/choices';
import type {
  ExportKind,
  FromPanel,
  JobState,
  PanelSetting,
  Source,
  ToPanel,
} from '../../server/contract/protocol';
import { jobsOf, type PanelJob, tabOf } from '../../server/contract/tabs';
import { undosFor } from '../../server/contract/undo';
import { nameOf } from '../documents';
import { readingFor } from '../encodings';
import { truthFor } from '../samples';
import type { Server } from '../server';
import { settingsFor, type StoredChoices } from '../stored-choices';
import { Following } from './following';
import { Jobs } from './jobs';
import { showPage } from './page';
import { Problems, revealLine } from './problems';
import { ensureJob, groupsOf } from './requests';
import { pickChains, siblingChains } from './siblings';
import type { PanelState } from './state';
import { copySnippet, copyText, exportResult, pickExport, questionsFor, savePng } from './take-away';

export interface PanelServices {
  root: vscode.Uri;
  server: Server;
  stored: StoredChoices;
  diagnostics: vscode.DiagnosticCollection;
}

/** One panel: it keeps the results in step with the user's choices and with the files. */
export class AnalysisPanel {
  readonly jobs = new Jobs(
    (job, state, keepsResult) => this.jobChanged(job, state, keepsResult),
    () => this.catchUp(),
  );
  private readonly following = new Following(() => this.filesChanged());
  private readonly problems: Problems;
  /** The choices under which each job last gave an answer. */
  private readonly working: Partial<Record<PanelJob, PanelChoices>> = {};
  private surroundings: Pick<PanelSetting, 'siblings' | 'truth'> = { siblings: [], truth: null };
  private turn = 0;
  private locating = false;
  private pngWanted = false;
  private disposed = false;

  constructor(
    readonly panel: vscode.WebviewPanel,
    readonly state: PanelState,
    private readonly services: PanelServices,
  ) {
    this.problems = new Problems(services.diagnostics);
    this.following.watch(state.uris);
    showPage(panel, services.root);
    const owned = vscode.Disposable.from(
      this.following,
      this.problems,
      panel.webview.onDidReceiveMessage((message: FromPanel) => this.receive(message)),
      panel.onDidChangeViewState(() => panel.visible && this.shown()),
      services.stored.onDidChange(() => this.update()),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('mixlens') && this.update(),
      ),
    );
    panel.onDidDispose(() => {
      this.disposed = true;
      this.jobs.drop(() => true);
      owned.dispose();
      state.forget();
    });
  }

  /** Answers a command, so whatever was cancelled or failed runs again. `cell` is where the user clicked. */
  async show(choices: PanelChoices, cell?: vscode.Position): Promise<void> {
    this.locating = cell !== undefined;
    this.following.paused = false;
    if (this.following.stale) this.following.advance();
    this.jobs.allowAgain(({ stopped, problem }) => Boolean(stopped ?? problem));
    this.choose(choices);
    if (!cell) return;
    const params = { source: this.source, line: cell.line, character: cell.character };
    // A file that cannot be read is reported by the jobs.
    const column = await this.services.server.request('columnAt', params).catch(() => null);
    this.locating = false;
    this.choose(column === null ? this.state.choices : withColumn(this.state.choices, column));
  }

  setFiles(uris: vscode.Uri[]): void {
    this.state.setFiles(uris);
    this.following.watch(uris);
    this.surroundings = { siblings: [], truth: null };
    this.update();
    void this.lookAround();
  }

  retry(): void {
    this.following.advance();
    this.update();
  }

  async export(given?: ExportKind | 'png', target?: vscode.Uri, needed?: vscode.Uri): Promise<void> {
    const kind = given ?? (await pickExport(this.state.choices.tab));
    if (kind === 'png') return this.requestPng();
    if (!kind) return;
    const source = { ...this.source, ...(this.following.stale && { snapshot: undefined }) };
    const questions = questionsFor(kind, this.state);
    await exportResult(this.services, { source, kind, questions }, { target, needed });
  }

  /** A hidden panel has no charts, so it is shown and asked once it is ready. */
  private requestPng(): void {
    this.pngWanted = !this.panel.visible;
    if (this.pngWanted) this.panel.reveal();
    else this.post({ type: 'requestPng' });
  }

  private get source(): Source {
    const { id, uris, choices } = this.state;
    const snapshot = `${id} ${this.following.revision}`;
    return { uris: uris.map(String), reading: readingFor(uris[0], choices.reading), snapshot };
  }

  private post(message: ToPanel): void {
    if (!this.disposed) void this.panel.webview.postMessage(message);
  }

  private describe(): void {
    const { id, uris, choices } = this.state;
    const names = uris.map(nameOf);
    this.panel.title = `MixLens: ${names[0]}${names.length > 1 ? ` +${names.length - 1}` : ''}`;
    const own = { id, names, choices, settings: settingsFor(uris[0]), changes: this.following.status };
    this.post({ type: 'setting', setting: { ...own, ...this.surroundings }, turn: this.turn });
  }

  private async lookAround(): Promise<void> {
    const { uris } = this.state;
    const [siblings, truth] = await Promise.all([siblingChains(uris), truthFor(this.services.root, uris)]);
    if (this.disposed || uris.join() !== this.state.uris.join()) return;
    this.surroundings = { siblings: siblings.map(nameOf), truth };
    this.describe();
  }

  private choose(choices: PanelChoices): void {
    if (this.disposed) return;
    this.state.choose(choices);
    this.update();
    // The job that held up a change of the files may just have been dropped.
    this.catchUp();
  }

  private update(wanted = jobsOf(this.state.choices.tab)): void {
    if (this.disposed) return;
    this.describe();
    const { uris, choices, lag } = this.state;
    const inputs = { source: this.source, choices, settings: settingsFor(uris[0]), lag };
    this.jobs.drop((job) => !wanted.includes(job));
    for (const job of wanted)
      if (job === 'inspect' || !this.locating) ensureJob(this.jobs, this.services.server, job, inputs);
  }

  private postJob(job: PanelJob, state: JobState, keepsResult = false): void {
    const undos =
      state.problem && undosFor(state.problem, groupsOf(job), this.state.choices, this.working[job]);
    this.post({ type: 'job', job, state: { ...state, undos }, keepsResult });
  }

  private jobChanged(job: PanelJob, state: JobState, keepsResult: boolean): void {
    this.postJob(job, state, keepsResult);
    if (state.progress || state.stopped) return;
    const { choices, uris } = this.state;
    if (job === 'inspect') this.problems.show(uris, state as JobState<'inspect'>);
    if (state.problem) return;
    this.working[job] = choices;
    if (job === 'inspect') this.lapseColumns(state as JobState<'inspect'>);
    else this.state.markUsed(tabOf(choices.tab).analysis);
  }

  private lapseColumns({ result }: JobState<'inspect'>): void {
    const { choices } = this.state;
    const left = forColumns(
      choices,
      result!.columns.map(({ name }) => name),
    );
    if (JSON.stringify(left) !== JSON.stringify(choices)) this.choose(left);
  }

  private filesChanged(): void {
    void this.lookAround();
    this.catchUp();
  }

  /**
   * Waits for the running jobs, or a file that grows faster than it can be analysed would get no answer. A hidden
   * panel reads the file again only to keep its entries under Problems true.
   */
  private catchUp(): void {
    if (this.disposed || !this.following.due || this.jobs.busy) return;
    if (!this.panel.visible && this.problems.none) return;
    this.following.advance();
    this.update(this.panel.visible ? undefined : ['inspect']);
  }

  private shown(): void {
    this.catchUp();
    this.update();
  }

  private async receive(message: FromPanel): Promise<void> {
    const { uris } = this.state;
    switch (message.type) {
      case 'ready':
        this.turn = 0;
        this.describe();
        for (const [job, state] of this.jobs.states()) this.postJob(job, state);
        if (this.pngWanted) this.requestPng();
        return this.lookAround();
      case 'choose':
        this.turn = message.turn;
        this.jobs.allowAgain(({ stopped }) => Boolean(stopped));
        return this.choose(message.choices);
      case 'dependenceMap':
        if (message.lag === this.state.lag) return;
        this.state.setLag(message.lag);
        return this.update();
      case 'cancel':
      case 'pause':
        this.following.paused = true;
        if (message.type === 'cancel') this.jobs.stop();
        return this.describe();
      case 'retry':
        return this.retry();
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
        return copySnippet(this.jobs.resultOf('mixing'));
      case 'export':
        return this.export(message.kind);
      case 'savePng':
        return savePng(this.services, this.source, message.name, message.base64);
    }
  }
}
