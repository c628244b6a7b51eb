import { UserError } from '../../../contract/user-error';
import { looksLikeValue } from '../../cells/format';
import { LineTally } from '../../line-tally';
import { chunksOf, countLineBreaks, headOf, type Shortcut, wholeLines } from '../../lines';
import { type Cell, type RowSink, type RowSource, SAMPLE_ROWS, type TextSource } from '../../source';
import { type Json, BracketScanner, parseJson, tryJson } from './parse';
import { plainLineScanner } from './plain-lines';
import { Flattener } from './records';

/** With more invalid lines than this, the file is something else. */
const MOST_BROKEN = { always: 100, perRow: 10 };

function readLines(
  piecesOf: (shortcut: Shortcut) => Iterable<string>,
  flattener: Flattener,
  sink: RowSink,
): void {
  const broken = new LineTally();
  flattener.forgetLines();
  let line = 0;
  let rows = 0;
  let lastBroken = 0;
  const keepPlace = (): void => {
    if (lastBroken === 0) return;
    broken.add(lastBroken);
    if (rows) sink.row([], lastBroken);
    lastBroken = 0;
    if (broken.count > MOST_BROKEN.always + MOST_BROKEN.perRow * rows)
      throw new UserError('The file is not JSON Lines: its lines are not valid JSON.', { line });
  };
  const scan = plainLineScanner(flattener);
  const shortcut: Shortcut = (lines) => {
    const taken = lastBroken ? null : sink.plainLines?.((targets) => scan(lines, targets), line + 1);
    line += taken?.rows ?? 0;
    rows += taken?.rows ?? 0;
    return taken?.bytes ?? 0;
  };
  for (const piece of piecesOf(shortcut)) {
    for (const text of piece.replace(/\n$/, '').split('\n')) {
      line++;
      const record = tryJson(text);
      if (record === undefined && (text.trim() === '' || /^\s*(?:#|\/\/)/.test(text))) continue;
      keepPlace();
      if (record === undefined) lastBroken = line;
      else {
        rows++;
        sink.row(flattener.cellsOf(record, line), line);
      }
    }
  }
  if (rows === 0) throw new UserError('The file is not JSON Lines: no line is valid JSON.', { line: 1 });
  broken
    .notes('line', (count, lines) => `${count} of invalid JSON (${lines}): missing, and kept in place.`)
    .forEach(sink.note);
  flattener.notes().forEach(sink.note);
  if (lastBroken)
    sink.note({
      message: `The last line (line ${lastBroken}) is half written, and was skipped.`,
      line: lastBroken,
    });
}

export function jsonLinesRows(source: TextSource): RowSource {
  const flattener = new Flattener([]);
  const head = headOf(wholeLines(source));
  const sample: Cell[][] = [];
  readLines(() => [head], flattener, { row: (cells) => sample.push(cells), note() {}, warmUpEnds() {} });
  return {
    names: flattener.names,
    layout: { format: 'json-lines', path: '$', patterns: flattener.patterns },
    sample,
    expectedRows: (sample.length * source.size) / head.length,
    read: (sink) => readLines((shortcut) => wholeLines(source, shortcut), flattener, sink),
  };
}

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
