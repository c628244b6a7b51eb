import type { TextSource } from '../../source';
import type { RawTable } from '../raw';

export interface ByteReader {
  /** Fills the array from this offset on. */
  read(into: Uint8Array, offset: number): void;
  close(): void;
}

/** A file's content, wherever it is held. */
export interface Bytes {
  name: string;
  size: number;
  open(): ByteReader;
}

/** A table whose columns can be read one by one, as they are needed. */
export interface LazyTable {
  /** The first `SAMPLE_ROWS` of every column. */
  head(): Promise<RawTable>;
  /** Every column whole, or those at these places whole and the others as in `head`. */
  load(only?: { places: number[]; head: RawTable }): Promise<RawTable>;
}

/** What each format's file exports. `table` names a sheet or an array. */
export type OpenFormat = (bytes: Bytes, table?: string) => Promise<TextSource | RawTable | LazyTable>;

export function sliceOf(bytes: Bytes, start = 0, end = bytes.size): Uint8Array<ArrayBuffer> {
  const slice = new Uint8Array(Math.min(end, bytes.size) - start);
  const { read, close } = bytes.open();
  try {
    read(slice, start);
    return slice;
  } finally {
    close();
  }
}

export function bytesInMemory(name: string, content: Uint8Array): Bytes {
  const read: ByteReader['read'] = (into, offset) => into.set(content.subarray(offset, offset + into.length));
  return { name, size: content.length, open: () => ({ read, close() {} }) };
}
