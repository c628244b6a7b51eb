import {
  chosenIn,
  type Group,
  type OptionGroups,
  type PanelChoices,
  withChange,
  withChoices,
  withColumn,
} from '../server/contract/choices';
import {
  type FromPanel,
  type JobState,
  panelJobs,
  type PanelContext,
  type ToPanel,
} from '../server/contract/protocol';
import type { StoredView } from '../server/contract/stored-panel';
import { jobsOf, type PanelJob, tabOf } from '../server/contract/tabs';

/** What the editor gives a webview. */
export interface Host {
  postMessage(message: FromPanel): void;
  getState(): Pick<StoredView, 'view'> | undefined;
  setState(state: StoredView): void;
}

/**
 * All that the panel shows, and the only way to the extension. The choices and the jobs are copies of the
 * extension's; only the view is its own.
 */
export class Store {
  context?: PanelContext;
  readonly jobs = Object.fromEntries(panelJobs.map((job) => [job, {}])) as { [J in PanelJob]: JobState<J> };
  private readonly view: StoredView['view'];
  /** Counts the choices made here. */
  private turn = 0;

  /** Called whenever there is something new to draw. */
  changed = (): void => {};

  constructor(private readonly host: Host) {
    this.view = host.getState()?.view ?? {};
  }

  get choices(): PanelChoices {
    return this.context!.choices;
  }

  /** Whether every job of this tab has ended. */
  get settled(): boolean {
    return jobsOf(this.choices.tab)
      .map((job) => this.jobs[job])
      .every(({ progress, result, problem, stopped }) => !progress && (result ?? problem ?? stopped));
  }

  send(message: FromPanel): void {
    this.host.postMessage(message);
  }

  receive(message: Exclude<ToPanel, { type: 'requestPng' }>): void {
    if (message.type === 'job') {
      const { job, state, keepsResult } = message;
      Object.assign(this.jobs, { [job]: keepsResult ? { ...state, result: this.jobs[job].result } : state });
      return this.changed();
    }
    // A context that was sent before the latest choice arrived must not take that choice back.
    const overtaken = message.turn < this.turn;
    this.context = overtaken ? { ...message.context, choices: this.choices } : message.context;
    this.save();
  }

  choose(change: Partial<PanelChoices>): void {
    this.context!.choices = withChoices(this.choices, change);
    this.send({ type: 'choose', choices: this.choices, turn: ++this.turn });
    this.changed();
  }

  /** A group's options as chosen here or, where they are shared, in any other tab. */
  chosen<G extends Group>(group: G): OptionGroups[G] {
    return chosenIn(this.choices, group);
  }

  change<G extends Group>(group: G, change: OptionGroups[G]): void {
    this.choose(withChange(this.choices, group, change));
  }

  openColumn(column: string, tab = this.choices.tab): void {
    this.choose({ ...withColumn(this.choices, column), tab });
  }

  /** A choice that only the webview cares about. */
  viewed<T>(key: string, fallback: T): T {
    return (this.view[key] as T | undefined) ?? fallback;
  }

  setView(key: string, value: unknown): void {
    this.view[key] = value;
    this.save();
  }

  /** Differs whenever the tab shows the answer to another question. */
  get question(): string {
    return JSON.stringify([this.choices.reading, this.chosen(tabOf(this.choices.tab).analysis)]);
  }

  private save(): void {
    if (this.context) this.host.setState({ version: 2, id: this.context.id, view: this.view });
    this.changed();
  }
}
