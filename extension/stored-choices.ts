import * as vscode from 'vscode';
import type { OptionDefinitions } from '../server/contract/options/definition';
import { type MixingOptions, mixingOptions } from '../server/contract/options/mixing';
import type { ReadingOptions } from '../server/contract/options/reading';
import { encodingOf } from './encodings';

interface StoredReading {
  version: 1;
  reading: ReadingOptions;
}

/** The user's overrides of how each file is read. */
export class StoredChoices {
  constructor(private readonly memento: vscode.Memento) {}

  readingOf(uri: vscode.Uri): ReadingOptions {
    return this.memento.get<StoredReading>(`reading ${uri.toString()}`)?.reading ?? {};
  }

  /** `moved` gives a file's new place, or the same URI if it stayed. */
  follow(moved: (uri: string) => string): void {
    for (const key of this.memento.keys()) {
      const next = key.replace(/(?<=^reading ).*/, moved);
      if (next !== key) void this.memento.update(next, this.memento.get(key));
    }
  }

  /** A range of lines, or one group, is a passing choice rather than a fact about the file. */
  remember(uri: vscode.Uri, chosen: ReadingOptions): void {
    const reading: ReadingOptions = JSON.parse(
      JSON.stringify({ ...chosen, fromLine: undefined, toLine: undefined, only: undefined }),
    );
    const stored: StoredReading | undefined = Object.keys(reading).length
      ? { version: 1, reading }
      : undefined;
    if (!uri.scheme.startsWith('untitled')) void this.memento.update(`reading ${uri.toString()}`, stored);
  }
}

export function withEditorEncoding(uri: vscode.Uri, reading: ReadingOptions): ReadingOptions {
  return { ...reading, encoding: reading.encoding ?? encodingOf(uri) };
}

/** The options that are also settings, as they are set for this file. */
export function settingsFor(uri: vscode.Uri): MixingOptions {
  const configuration = vscode.workspace.getConfiguration('mixlens', uri);
  const keys = Object.entries(mixingOptions as OptionDefinitions).flatMap(([key, { setting }]) =>
    setting ? [key] : [],
  );
  return Object.fromEntries(keys.map((key) => [key, configuration.get(key)]));
}
