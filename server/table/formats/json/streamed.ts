import { looksLikeValue } from '../../cells/format';
import { chunksOf, countLineBreaks } from '../../lines';
import { type RowSource, SAMPLE_ROWS, type TextSource } from '../../source';
import { BracketScanner, type Json, parseJson } from './parse';
import { Flattener } from './records';

/** The elements of a document that is one array, a chunk's worth at a time. */
function* batchesOf(source: TextSource): Generator<{ items: Json[]; lines: number[]; length: number }> {
  const scanner = new BracketScanner();
  let pending = '';
  let firstLine = 1;
  const batch = (text: string): { items: Json[]; lines: number[]; length: number } => {
    const items = parseJson(text, firstLine) as Json[];
    firstLine += countLineBreaks(text);
    return { items, lines: scanner.elementLines.splice(0, items.length), length: text.length };
  };
  for (const chunk of chunksOf(source)) {
    const comma = scanner.scan(chunk);
    if (comma < 0) pending += chunk;
    else {
      yield batch(`${pending}${chunk.slice(0, comma)}]`);
      pending = `[${chunk.slice(comma + 1)}`;
    }
  }
  yield batch(pending);
}

/** Longer elements are columns or whole tables, not rows. */
const LONGEST_ROW = 20_000;

/** A large array of rows, read without holding the document. Null if the array is not one of rows. */
export function streamedArrayRows(source: TextSource): RowSource | null {
  const first: Json[] = [];
  let length = 0;
  for (const batch of batchesOf(source)) {
    for (const item of batch.items) first.push(item);
    length += batch.length;
    if (length > LONGEST_ROW * first.length) return null;
    if (first.length >= SAMPLE_ROWS) break;
  }
  const isWord = (cell: Json): cell is string => typeof cell === 'string' && !looksLikeValue(cell);
  const [top, next] = first;
  const names =
    Array.isArray(top) && top.every(isWord) && Array.isArray(next) && !next.every(isWord) ? top : undefined;
  const flattener = new Flattener([null], names);
  return {
    names: flattener.names,
    layout: { format: 'json', path: '$', patterns: flattener.patterns },
    sample: first.slice(names ? 1 : 0, SAMPLE_ROWS).map((item) => flattener.cellsOf(item, 1)),
    expectedRows: (first.length * source.size) / length,
    read(sink) {
      flattener.forgetLines();
      let first = Number(Boolean(names));
      for (const { items, lines } of batchesOf(source)) {
        for (let i = first; i < items.length; i++) sink.row(flattener.cellsOf(items[i], lines[i]), lines[i]);
        first = 0;
      }
      flattener.notes().forEach(sink.note);
    },
  };
}
