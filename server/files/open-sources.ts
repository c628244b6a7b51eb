import type { ReadingOptions } from '../contract/options/reading';
import { UserError } from '../contract/user-error';
import type { Bytes, LazyTable } from '../table/formats/binary/bytes';
import { binaryFormatOf, isGzipped } from '../table/formats/binary/signatures';
import type { ColumnChooser } from '../table/preview';
import { columnsToLoad, type TableSource } from '../table/read';
import type { TextSource } from '../table/source';
import { decoded } from './decode';

/** Gets a file's name and how far into it the reading is. It may throw to cancel. */
export type ReadingProgress = (name: string, share: number) => void;

function reporting(bytes: Bytes, progress: ReadingProgress): Bytes {
  return {
    ...bytes,
    open() {
      const reader = bytes.open();
      return {
        ...reader,
        read(into, offset) {
          progress(bytes.name, offset / bytes.size);
          reader.read(into, offset);
        },
      };
    },
  };
}

async function openOne(
  file: Bytes,
  options: ReadingOptions,
  progress: ReadingProgress,
): Promise<TableSource | LazyTable> {
  /** Whatever a format's library fails on is the file's fault. */
  async function blamingFile<T>(label: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      // A cancellation also comes through the library; if this was one, it is thrown again here.
      progress(file.name, 1);
      const cause = String((error as Error).message).replace(/\.$/, '');
      throw (
        UserError.from(error) ??
        new UserError(
          `${file.name} is a damaged or unfinished ${label} file, or uses a feature that cannot be read (${cause}).`,
        )
      );
    }
  }
  const content = isGzipped(file)
    ? await blamingFile('gzip', async () => (await import('./gzip')).gunzipped(file))
    : file;
  const bytes = reporting(content, progress);
  const format = binaryFormatOf(bytes);
  if (!format) return decoded(bytes, options.encoding);
  const opened = await blamingFile(format.label, () => format.open(bytes, options.table));
  if (!('load' in opened)) return opened;
  return {
    head: () => blamingFile(format.label, opened.head),
    load: (only) => blamingFile(format.label, () => opened.load(only)),
  };
}

/** Files in any format, ready for `readTable` with the same options and chooser. Text that is in memory stays as it is. */
export async function openSources(
  files: (Bytes | TextSource)[],
  options: ReadingOptions,
  progress: ReadingProgress,
  choose?: ColumnChooser,
): Promise<TableSource[]> {
  const opened = await Promise.all(
    files.map((file) => ('blocks' in file ? file : openOne(file, options, progress))),
  );
  if (!choose || !opened.every((source) => 'load' in source))
    return Promise.all(opened.map((source) => ('load' in source ? source.load() : source)));
  const heads = await Promise.all(opened.map((source) => source.head()));
  const places = columnsToLoad(heads, options, choose);
  return Promise.all(opened.map((source, k) => source.load({ places: places[k], head: heads[k] })));
}
