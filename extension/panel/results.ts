import type * as vscode from 'vscode';
import { forColumns, type PanelChoices, withColumn } from '../../server/contract/choices';
import type { JobState, Source } from '../../server/contract/protocol';
import type { InspectReport } from '../../server/contract/reports/inspect';
import { jobsOf, type PanelJob, tabOf } from '../../server/contract/tabs';
import { undosFor } from '../../server/contract/undo';
import { readingFor } from '../encodings';
import type { Server } from '../server';
import { settingsFor } from '../stored-choices';
import { Following } from './following';
import { Jobs } from './jobs';
import { Problems } from './problems';
import { ensureJob, groupsOf } from './requests';
import type { PanelState } from './state';

/** Where the results are shown. */
interface View {
  isVisible(): boolean;
  /** The choices or the files may have changed. */
  describe(): void;
  showJob(job: PanelJob, state: JobState, keepsResult: boolean): void;
  filesChanged(): void;
}

/** Keeps one panel's results in step with the user's choices and with the files. */
export class Results {
  readonly jobs = new Jobs(
    (job, state, keepsResult) => this.jobChanged(job, state, keepsResult),
    () => this.catchUp(),
  );
  readonly following = new Following(() => {
    this.view.filesChanged();
    this.catchUp();
  });
  private readonly problems: Problems;
  /** The choices under which each job last gave an answer. */
  private readonly working: Partial<Record<PanelJob, PanelChoices>> = {};
  /** Set while the column that was clicked is being looked up, which the analyses wait for. */
  private locating = false;
  private disposed = false;

  constructor(
    private readonly state: PanelState,
    private readonly server: Server,
    diagnostics: vscode.DiagnosticCollection,
    private readonly view: View,
  ) {
    this.problems = new Problems(diagnostics);
    this.following.watch(state.uris);
  }

  get source(): Source {
    const { id, uris, choices } = this.state;
    const snapshot = `${id} ${this.following.revision}`;
    return { uris: uris.map(String), reading: readingFor(uris[0], choices.reading), snapshot };
  }

  /** Answers a command, so whatever was cancelled or failed runs again. `cell` is where the user clicked. */
  async start(choices: PanelChoices, cell?: vscode.Position): Promise<void> {
    this.locating = cell !== undefined;
    this.following.paused = false;
    if (this.following.stale) this.following.advance();
    this.jobs.allowAgain(({ stopped, problem }) => Boolean(stopped ?? problem));
    this.choose(choices);
    if (!cell) return;
    const params = { source: this.source, line: cell.line, character: cell.character };
    // A file that cannot be read is reported by the jobs.
    const column = await this.server.request('columnAt', params).catch(() => null);
    this.locating = false;
    this.choose(column === null ? this.state.choices : withColumn(this.state.choices, column));
  }

  choose(choices: PanelChoices): void {
    if (this.disposed) return;
    this.state.choose(choices);
    this.update();
    // The job that held up a change of the files may just have been dropped.
    this.catchUp();
  }

  /** Runs everything again, on the files as they are now. */
  retry(): void {
    this.following.advance();
    this.update();
  }

  update(wanted = jobsOf(this.state.choices.tab)): void {
    if (this.disposed) return;
    this.view.describe();
    const { uris, choices, lag } = this.state;
    const inputs = { source: this.source, choices, settings: settingsFor(uris[0]), lag };
    this.jobs.drop((job) => !wanted.includes(job));
    for (const job of wanted)
      if (job === 'inspect' || !this.locating) ensureJob(this.jobs, this.server, job, inputs);
  }

  /**
   * Takes up a change of the files. It waits for the running jobs, or a file that grows faster than it can be
   * analysed would get no answer. A hidden panel reads the file again only to keep its entries under Problems true.
   */
  catchUp(): void {
    if (this.disposed || !this.following.due || this.jobs.busy) return;
    const visible = this.view.isVisible();
    if (!visible && this.problems.none) return;
    this.following.advance();
    this.update(visible ? undefined : ['inspect']);
  }

  /** For a view that has lost all that it was shown. */
  showAll(): void {
    for (const [job, state] of this.jobs.states()) this.show(job, state, false);
  }

  dispose(): void {
    this.disposed = true;
    this.jobs.drop(() => true);
    this.following.dispose();
    this.problems.dispose();
  }

  private show(job: PanelJob, state: JobState, keepsResult: boolean): void {
    const undos =
      state.problem && undosFor(state.problem, groupsOf(job), this.state.choices, this.working[job]);
    this.view.showJob(job, { ...state, undos }, keepsResult);
  }

  private jobChanged(job: PanelJob, state: JobState, keepsResult: boolean): void {
    this.show(job, state, keepsResult);
    if (state.progress || state.stopped) return;
    const { choices, uris } = this.state;
    if (job === 'inspect') this.problems.show(uris, state as JobState<'inspect'>);
    if (state.problem) return;
    this.working[job] = choices;
    if (job === 'inspect') this.forgetMissingColumns(state.result as InspectReport);
    else this.state.markUsed(tabOf(choices.tab).analysis);
  }

  private forgetMissingColumns({ columns }: InspectReport): void {
    const { choices } = this.state;
    const names = columns.map(({ name }) => name);
    const left = forColumns(choices, names);
    if (JSON.stringify(left) !== JSON.stringify(choices)) this.choose(left);
  }
}
