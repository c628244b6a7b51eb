import * as vscode from 'vscode';
import type { OptionDefinitions } from '../server/contract/options/definition';
import { type MixingOptions, mixingOptions } from '../server/contract/options/mixing';
import type { ReadingOptions } from '../server/contract/options/reading';

interface StoredReading {
  version: 1;
  reading: ReadingOptions;
}

const PREFIX = 'reading ';

/** A range of lines, or one group, is a passing choice rather than a fact about the file. */
export function splitReading({
  fromLine,
  toLine,
  only,
  ...lasting
}: ReadingOptions): Record<'lasting' | 'passing', ReadingOptions> {
  return { lasting, passing: { fromLine, toLine, only } };
}

/** The user's overrides of how each file is read. Panels and hovers all take them from here. */
export class StoredChoices {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly onDidChange = this.emitter.event;
  /** The editor echoes each write into the memento, and a late echo would hide a newer write for a moment. */
  private readonly written = new Map<string, ReadingOptions>();

  constructor(private readonly memento: vscode.Memento) {}

  readingOf(uri: vscode.Uri | string): ReadingOptions {
    return this.written.get(String(uri)) ?? this.memento.get<StoredReading>(PREFIX + uri)?.reading ?? {};
  }

  /** Sets these options for each file and leaves its others alone. `undefined` clears one. */
  change(uris: vscode.Uri[], change: ReadingOptions): void {
    if (Object.keys(change).length === 0) return;
    for (const uri of uris) this.write(String(uri), { ...this.readingOf(uri), ...change });
    this.emitter.fire();
  }

  /** `moved` gives a file's new place, or the same URI if it stayed. */
  follow(moved: (uri: string) => string): void {
    const kept = this.memento.keys().filter((key) => key.startsWith(PREFIX));
    const moves = kept
      .map((key) => key.slice(PREFIX.length))
      .filter((uri) => moved(uri) !== uri)
      .map((uri) => ({ uri, reading: this.readingOf(uri) }));
    for (const { uri } of moves) this.write(uri, {});
    for (const { uri, reading } of moves) this.write(moved(uri), reading);
  }

  private write(uri: string, given: ReadingOptions): void {
    const reading: ReadingOptions = JSON.parse(JSON.stringify(given));
    const stored: StoredReading = { version: 1, reading };
    this.written.set(uri, reading);
    void this.memento.update(PREFIX + uri, Object.keys(reading).length ? stored : undefined);
  }
}

/** The options that are also settings, as they are set for this file. */
export function settingsFor(uri: vscode.Uri): MixingOptions {
  const configuration = vscode.workspace.getConfiguration('mixlens', uri);
  const keys = Object.entries(mixingOptions as OptionDefinitions).flatMap(([key, { setting }]) =>
    setting ? [key] : [],
  );
  return Object.fromEntries(keys.map((key) => [key, configuration.get(key)]));
}
