import { resolveOptions } from '../contract/options/definition';
import { readingOptions } from '../contract/options/reading';
import { listed } from '../contract/reports/wording';
import { UserError } from '../contract/user-error';
import { buildTable } from './build';
import { checkColumnOptions } from './column-options';
import { type OpenFile } from './fill';
import { openRows } from './formats/open-rows';
import type { RawTable } from './formats/raw';
import { type ColumnChooser, previewOf } from './preview';
import type { TableOptions } from './schema';
import { fillUntilSettled, planFormats, withTimeColumn } from './settle';
import type { TextSource } from './source';
import type { Table } from './table';
import { uniqueNames } from './unique-names';

export type TableSource = TextSource | RawTable;

/** A fault in a later file must say which file it is in. */
function openFile(source: TableSource, file: number, options: TableOptions): OpenFile {
  const { name } = source;
  function placed<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (file === 0 || !(error instanceof UserError)) throw error;
      throw new UserError(error.message.includes(name) ? error.message : `${name}: ${error.message}`, {
        ...error.details,
        file,
      });
    }
  }
  const rows = placed(() => openRows(source, options));
  return { name, rows: { ...rows, read: (sink) => placed(() => rows.read(sink)) } };
}

function checkCommonColumns([first, ...others]: OpenFile[]): void {
  const firstNames = new Set(uniqueNames(first.rows.names));
  const stranger = others.find(
    ({ rows }) => rows.names.length > 0 && !uniqueNames(rows.names).some((name) => firstNames.has(name)),
  );
  if (stranger)
    throw new UserError(
      `${stranger.name} and ${first.name} have no column in common, so they are not chains of one run.`,
      { file: 1 + others.indexOf(stranger) },
    );
}

function opened(sources: TableSource[], given: TableOptions): { files: OpenFile[]; options: TableOptions } {
  const checked = { ...given, ...resolveOptions(readingOptions, given) };
  const files = sources.map((source, file) => openFile(source, file, checked));
  checkCommonColumns(files);
  return { files, options: withTimeColumn(files[0].rows, checked) };
}

/**
 * For each table, the places of the columns that `readTable` will look into, given the same arguments.
 * Here every column need hold only its first `SAMPLE_ROWS`.
 */
export function columnsToLoad(tables: RawTable[], given: TableOptions, choose?: ColumnChooser): number[][] {
  const { files, options } = opened(tables, given);
  const [first] = files;
  const { skipped } = previewOf(first, planFormats(first.rows, options), options, choose);
  return tables.map(({ columns }) =>
    uniqueNames(columns.map(({ name }) => name)).flatMap((name, place) => (skipped.has(name) ? [] : [place])),
  );
}

/**
 * Reads one file, or several as groups of one table. Given `choose`, a large file's other measurements are
 * left unread, which changes neither the chosen columns nor the timeline.
 */
export function readTable(sources: TableSource[], given: TableOptions, choose?: ColumnChooser): Table {
  const { files, options } = opened(sources, given);
  const [first] = files;
  const plan = planFormats(first.rows, options);
  const { preview, skipped } = previewOf(first, plan, options, choose);
  const filled = fillUntilSettled(files, plan, options, skipped);
  if (!options.schema) checkColumnOptions([...filled.columns.map(({ name }) => name), ...skipped], options);
  const table = buildTable(filled, first.rows.layout, options, preview);
  if (table.columns.every(({ kind }) => kind === 'text')) {
    const names = listed(
      sources.map(({ name }) => name),
      3,
    );
    throw new UserError(`${names} is not tabular data: it has no column of numbers, times or categories.`);
  }
  return table;
}
