import { extensionOf, JSON_LINES_EXTENSIONS } from '../../contract/data-files';
import { UserError } from '../../contract/user-error';
import { delimitedRows } from './delimited/rows';
import { documentRows } from './json/document';
import { tryJson } from './json/parse';
import { jsonLinesRows, streamedArrayRows } from './json/streamed';
import { checkSize } from '../limits';
import type { TableOptions } from '../schema';
import { chosenTable, otherTablesNotes } from './other-tables';
import { rawRows, type RawTable } from './raw';
import type { RowSource, TextSource } from '../source';

const START_LENGTH = 2 ** 18;
const STREAM_ARRAYS_FROM = 4 * 2 ** 20;

function startOf(source: TextSource): string {
  let start = '';
  for (const chunk of source.chunks()) if ((start += chunk).length >= START_LENGTH) break;
  return start.trimStart();
}

function refuseNonTables({ name }: TextSource, start: string): void {
  if (start === '') throw new UserError(`${name} is empty.`);
  // A logger that loses power leaves a run of NULs in good text.
  if (/^\0|[^\0]\0{1,7}[^\0]/.test(start)) {
    const choices = [{ label: 'Read as UTF-16', options: { encoding: 'utf-16le' } }];
    throw new UserError(`${name} is binary, not text. If it is UTF-16 text, set the encoding.`, {
      choices,
      options: ['encoding'],
    });
  }
  if (/^<(?:!doctype|html|\?xml)/i.test(start))
    throw new UserError(`${name} is not tabular: it is an HTML or XML page.`);
}

/** Tells delimited text, JSON and JSON Lines apart, by content as much as by name. */
function textRows(source: TextSource, options: TableOptions): RowSource {
  checkSize(source, 'streamed');
  const start = startOf(source);
  refuseNonTables(source, start);
  const namedLines = JSON_LINES_EXTENSIONS.includes(extensionOf(source.name));
  const json =
    namedLines || /\.json$/i.test(source.name) || /^(?:\{\s*"|\[\s*(?:[{["]|-?[\d.]+\s*,))/.test(start);
  if (!json) return delimitedRows(source, options);

  const [firstLine, secondLine] = start.split(/\s*[\r\n]\s*/, 2);
  const lineIsWhole = tryJson(firstLine) !== undefined;
  const spansLines = /^[[{]$/.test(firstLine) || (!secondLine && firstLine.startsWith('['));
  if (namedLines ? !spansLines : lineIsWhole && secondLine) return jsonLinesRows(source);
  checkSize(source, 'json');
  const streams =
    source.size > STREAM_ARRAYS_FROM && start.startsWith('[') && (options.jsonPath ?? '$') === '$';
  return (streams && streamedArrayRows(source)) || documentRows(source, options);
}

export function openRows(source: TextSource | RawTable, options: TableOptions): RowSource {
  const { origin } = source;
  chosenTable(origin?.tables ?? [source.name], options.table);
  if (!origin) return textRows(source as TextSource, options);
  const rows =
    'columns' in source
      ? rawRows(source)
      : delimitedRows(source, { ...options, delimiter: 'tab', table: undefined });
  return {
    ...rows,
    layout: { format: 'raw', origin },
    read(sink) {
      otherTablesNotes(origin.tables, origin.table).forEach(sink.note);
      rows.read(sink);
    },
  };
}
