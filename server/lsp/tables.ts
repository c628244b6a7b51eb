import { statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { TextDocuments } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { isBinaryFile } from '../contract/data-files';
import type { Source } from '../contract/protocol';
import type { Table } from '../table/table';
import type { Caller, Lane } from './lane';
import type { Document } from './documents';

export interface OpenTable {
  id: number;
  table: Table;
}

interface Entry {
  /** The state of the files that were read. */
  stamp: string;
  /** Those that were given these rows, and keep getting them. */
  snapshots: Set<string | undefined>;
  ready: Promise<OpenTable>;
  waiting: Set<Caller>;
  stop: AbortController;
  settled: boolean;
  bytes: number;
}

const CACHE = { tables: 12, bytes: 2 ** 30 };
/** A changed setting cancels one request and sends the next, which should find the reading still under way. */
const GRACE = 200;
/** Smaller text is read in the lane that wants it, which saves starting another worker. A packed file may be any size. */
const LARGE_FILE = 16 * 2 ** 20;

/** Each file is parsed once for all features, until it changes. */
export class Tables {
  private readonly entries: LRUCache<string, Entry>;
  private readonly revisions = new Map<string, number>();
  private counter = 0;

  constructor(
    private readonly buffers: TextDocuments<TextDocument>,
    private readonly readingLane: Lane,
    onDropped: (bytes: number) => void,
  ) {
    this.entries = new LRUCache({
      max: CACHE.tables,
      maxSize: CACHE.bytes,
      sizeCalculation: ({ bytes }) => Math.min(CACHE.bytes, bytes + 1),
      dispose: ({ bytes }) => onDropped(bytes),
    });
    buffers.onDidChangeContent(({ document }) => this.revisions.set(document.uri, ++this.counter));
    buffers.onDidClose(({ document }) => this.revisions.delete(document.uri));
  }

  documentAt(uri: string): Document {
    return { uri, text: this.buffers.get(uri)?.getText() };
  }

  /** Null where the file cannot be looked at; reading it then says why. */
  private stateOf(uri: string): { size: number; version: unknown } | null {
    const buffer = this.buffers.get(uri);
    if (buffer) return { size: buffer.getText().length, version: this.revisions.get(uri) };
    try {
      const { size, mtimeMs, ctimeMs, ino } = statSync(URI.parse(uri).fsPath);
      return { size, version: [mtimeMs, ctimeMs, ino] };
    } catch {
      return null;
    }
  }

  async open({ uris, reading, snapshot }: Source, lane: Lane, caller: Caller): Promise<OpenTable> {
    caller.signal.throwIfAborted();
    const key = JSON.stringify([
      uris,
      Object.entries(reading)
        .filter(([, value]) => value !== undefined)
        .sort(),
    ]);
    const states = uris.map((uri) => this.stateOf(uri));
    let entry = this.entries.get(key);
    const pinned = snapshot !== undefined && entry?.snapshots.has(snapshot);
    if (!entry || (!pinned && entry.stamp !== JSON.stringify(states)) || entry.stop.signal.aborted) {
      const size = states.reduce((bytes, state) => bytes + (state?.size ?? 0), 0);
      const large = size > LARGE_FILE || uris.some(isBinaryFile);
      entry = this.read(key, JSON.stringify(states), { uris, reading }, large ? this.readingLane : lane);
    }
    entry.snapshots.add(snapshot);
    return this.waitFor(entry, caller);
  }

  private read(key: string, stamp: string, { uris, reading }: Source, lane: Lane): Entry {
    const id = ++this.counter;
    const waiting = new Set<Caller>();
    const stop = new AbortController();
    const documents = uris.map((uri) => this.documentAt(uri));
    const everyone: Caller = {
      signal: stop.signal,
      onProgress: (progress) => waiting.forEach((caller) => caller.onProgress(progress)),
    };
    const ready = lane.run('read', { documents, reading }, { id }, everyone).then((table) => ({ id, table }));
    const entry: Entry = { stamp, snapshots: new Set(), ready, waiting, stop, settled: false, bytes: 0 };
    this.entries.set(key, entry);
    const settle = (bytes: number | null): void => {
      entry.settled = true;
      if (this.entries.peek(key) !== entry) return;
      if (bytes === null) this.entries.delete(key);
      else this.entries.set(key, { ...entry, bytes });
    };
    ready.then(
      ({ table }) => settle(8 * table.rows * (table.columns.length + 1)),
      () => settle(null),
    );
    return entry;
  }

  private async waitFor(entry: Entry, caller: Caller): Promise<OpenTable> {
    const { ready, waiting, stop } = entry;
    const cancelled = new Promise<never>((_, reject) =>
      caller.signal.addEventListener('abort', () => reject(caller.signal.reason)),
    );
    waiting.add(caller);
    try {
      return await Promise.race([ready, cancelled]);
    } finally {
      waiting.delete(caller);
      if (!entry.settled) setTimeout(() => waiting.size === 0 && !entry.settled && stop.abort(), GRACE);
    }
  }
}
