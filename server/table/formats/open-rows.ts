import { extensionOf, JSON_LINES_EXTENSIONS } from '../../contract/data-files';
import { UserError } from '../../contract/user-error';
import { checkSize } from '../limits';
import { chunksOf } from '../lines';
import type { TableOptions } from '../schema';
import type { RowSource, TextSource } from '../source';
import { delimitedRows } from './delimited/rows';
import { documentRows } from './json/document';
import { jsonLinesRows } from './json/json-lines';
import { tryJson } from './json/parse';
import { streamedArrayRows } from './json/streamed';
import { chosenTable, otherTablesNotes } from './other-tables';
import { rawRows, type RawTable } from './raw';

const START_LENGTH = 2 ** 18;
const STREAM_ARRAYS_FROM = 4 * 2 ** 20;
/** UTF-16 has a NUL in every other place, and binary numbers in about every eighth. */
const BINARY_NUL_SHARE = 0.05;

function startOf(source: TextSource): string {
  let start = '';
  for (const chunk of chunksOf(source)) {
    start += chunk;
    if (start.length >= START_LENGTH) break;
  }
  return start.trimStart();
}

function refuseNonTables({ name }: TextSource, start: string): void {
  if (start === '') throw new UserError(`${name} is empty.`);
  // A logger that loses power leaves a run of NULs in good text, and a C string may leave one in a cell.
  const runsOfNuls = start.match(/\0+/g)?.length ?? 0;
  if (start.startsWith('\0') || runsOfNuls > Math.max(1, BINARY_NUL_SHARE * start.length)) {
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
  if (options.table !== undefined)
    throw new UserError('The tables of a JSON document are chosen by their path.', {
      options: ['table', 'jsonPath'],
    });

  const [firstLine, secondLine] = start.split(/[\r\n]\s*/, 2).map((line) => line.trimEnd());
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
  if (!origin) return textRows(source as TextSource, options);
  chosenTable(origin.tables ?? [source.name], options.table);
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
