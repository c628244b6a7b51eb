import { analysisNames } from '../server/contract/analyses';
import {
  chosenIn,
  type Group,
  type OptionGroups,
  type PanelChoices,
  withChange,
} from '../server/contract/choices';
import type { MixingOptions } from '../server/contract/options/mixing';
import { optionsForSteps } from '../server/contract/options/preparation';
import type {
  FromPanel,
  PanelJob,
  PanelResults,
  PanelSetting,
  Progress,
  ToPanel,
} from '../server/contract/protocol';
import type { Problem } from '../server/contract/reports/notes';
import type { StoredPanel } from '../server/contract/stored-panel';

export interface JobState<J extends PanelJob> {
  /** Kept while a newer one is computed, so that the panel does not flash. */
  result?: PanelResults[J];
  progress?: Progress;
  problem?: Problem;
}

/** All that the panel shows, and the only way to the extension. */
export class Store {
  setting?: PanelSetting;
  readonly jobs = Object.fromEntries(
    [...analysisNames, 'dependenceMap', 'overview'].map((job) => [job, {}]),
  ) as { [J in PanelJob]: JobState<J> };
  private readonly host = acquireVsCodeApi<StoredPanel>();
  private readonly view: StoredPanel['view'] = this.host.getState()?.view ?? {};

  constructor(private readonly changed: () => void) {}

  get choices(): PanelChoices {
    return this.setting!.choices;
  }

  send(message: FromPanel): void {
    this.host.postMessage(message);
  }

  receive(message: Exclude<ToPanel, { type: 'requestPng' }>): void {
    if (message.type === 'open') this.setting = message;
    else if (message.type === 'truth') this.setting &&= { ...this.setting, truth: message.truth };
    else if (message.type === 'progress')
      Object.assign(this.jobs[message.job], { progress: message, problem: undefined });
    else
      Object.assign(this.jobs, {
        [message.job]: message.type === 'result' ? { result: message.result } : { problem: message.problem },
      });
    this.save();
  }

  choose(change: Partial<PanelChoices>): void {
    // As JSON, so that an option that was cleared is gone and does not hide a setting.
    this.setting!.choices = JSON.parse(JSON.stringify({ ...this.choices, ...change }));
    this.send({ type: 'choose', choices: this.choices });
    this.save();
  }

  /** A group's options as chosen here or, where they are shared, in any other tab. */
  chosen<G extends Group>(group: G): OptionGroups[G] {
    return chosenIn(this.choices, group);
  }

  change<G extends Group>(group: G, change: OptionGroups[G]): void {
    this.choose(withChange(this.choices, group, change));
  }

  /** A column starts afresh: what cured one column's trend may mean nothing for another. */
  openColumn(column: string, tab = this.choices.tab): void {
    const fresh: MixingOptions = {
      columns: [column],
      joint: undefined,
    };
    const keepsTransforms = this.choices.tab === 'columns';
    this.choose({
      tab,
      mixing: { ...this.choices.mixing, ...fresh, ...(!keepsTransforms && optionsForSteps([])) },
    });
  }

  /** A choice that only the webview cares about. */
  viewed<T>(key: string, fallback: T): T {
    return (this.view[key] as T | undefined) ?? fallback;
  }

  setView(key: string, value: unknown): void {
    this.view[key] = value;
    this.save();
  }

  private save(): void {
    if (this.setting)
      this.host.setState({ version: 2, uris: this.setting.uris, choices: this.choices, view: this.view });
    this.changed();
  }
}
