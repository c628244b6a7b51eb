import * as vscode from 'vscode';
import type { AnalysisName } from '../../server/contract/analyses';
import { noChoices, type PanelChoices, withChoices } from '../../server/contract/choices';
import type { ReadingOptions } from '../../server/contract/options/reading';
import { splitReading, type StoredChoices } from '../stored-choices';

interface PanelRecord {
  version: 1;
  id: string;
  uris: string[];
  /** Without the overrides that are stored for the file. */
  choices: PanelChoices;
  /** Of the heat map. */
  lag: number;
  /** The analyses that have given an answer, which the HTML report holds. */
  used: AnalysisName[];
}

const KEY = 'panels';
/** A panel that is closed without having been shown since a reload goes unnoticed, so old records are dropped. */
const MOST_RECORDS = 100;

/** Keeps each panel's files and choices over a reload, whether it is shown, hidden or not yet restored. */
export class PanelRecords {
  constructor(private readonly memento: vscode.Memento) {}

  private get all(): PanelRecord[] {
    return this.memento.get(KEY, []);
  }

  get(id: string): PanelRecord | undefined {
    return this.all.find((record) => record.id === id);
  }

  set(record: PanelRecord): void {
    const others = this.all.filter(({ id }) => id !== record.id);
    void this.memento.update(KEY, [...others, record].slice(-MOST_RECORDS));
  }

  delete(id: string): void {
    void this.memento.update(
      KEY,
      this.all.filter((record) => record.id !== id),
    );
  }

  follow(moved: (uri: string) => string): void {
    void this.memento.update(
      KEY,
      this.all.map((record) => ({ ...record, uris: record.uris.map(moved) })),
    );
  }
}

export function newRecord(uris: vscode.Uri[]): PanelRecord {
  return {
    version: 1,
    id: crypto.randomUUID(),
    uris: uris.map(String),
    choices: noChoices(),
    lag: 1,
    used: [],
  };
}

function difference(before: ReadingOptions, after: ReadingOptions): ReadingOptions {
  const keys = Object.keys({ ...before, ...after }) as (keyof ReadingOptions)[];
  const changed = keys.filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  return Object.fromEntries(changed.map((key) => [key, after[key]]));
}

/** One panel's files and choices. Every change is stored at once. */
export class PanelState {
  constructor(
    private record: PanelRecord,
    private readonly records: PanelRecords,
    private readonly stored: StoredChoices,
  ) {
    // A later release may have more analyses than the one that wrote the record.
    this.save({ choices: { ...noChoices(), ...record.choices } });
  }

  get id(): string {
    return this.record.id;
  }

  get uris(): vscode.Uri[] {
    return this.record.uris.map((uri) => vscode.Uri.parse(uri));
  }

  get lag(): number {
    return this.record.lag;
  }

  get used(): AnalysisName[] {
    return this.record.used;
  }

  get choices(): PanelChoices {
    const { uris, choices } = this.record;
    return { ...choices, reading: { ...this.stored.readingOf(uris[0]), ...choices.reading } };
  }

  /** An untitled buffer's name passes to the next one, so its overrides stay with the panel. */
  private get untitled(): boolean {
    return this.uris[0].scheme === 'untitled';
  }

  choose(choices: PanelChoices): void {
    const { lasting, passing } = splitReading(choices.reading);
    const own = { ...choices, reading: this.untitled ? choices.reading : passing };
    const sameColumn = choices.mixing.columns?.[0] === this.record.choices.mixing.columns?.[0];
    this.save({ choices: withChoices(own, {}), lag: sameColumn ? this.lag : 1 });
    if (!this.untitled)
      this.stored.change(this.uris, difference(this.stored.readingOf(this.uris[0]), lasting));
  }

  setFiles(uris: vscode.Uri[]): void {
    const { choices, untitled } = this;
    // With other chains, the series that was chosen may be gone.
    const only = uris.length === this.uris.length ? choices.reading.only : undefined;
    this.save({ uris: uris.map(String) });
    this.choose({ ...choices, reading: { ...(untitled ? choices : this.choices).reading, only } });
  }

  setLag(lag: number): void {
    this.save({ lag });
  }

  markUsed(analysis: AnalysisName): void {
    if (!this.used.includes(analysis)) this.save({ used: [...this.used, analysis] });
  }

  forget(): void {
    this.records.delete(this.id);
  }

  private save(change: Partial<PanelRecord>): void {
    this.record = { ...this.record, ...change };
    this.records.set(this.record);
  }
}
