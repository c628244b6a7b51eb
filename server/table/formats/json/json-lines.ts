import { UserError } from '../../../contract/user-error';
import { LineTally } from '../../line-tally';
import { headOf, rowsByLineCount, type Shortcut, wholeLines } from '../../lines';
import { type Cell, type RowSink, rowsOnly, type RowSource, type TextSource } from '../../source';
import { tryJson } from './parse';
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
  readLines(
    () => [head],
    flattener,
    rowsOnly((cells) => sample.push(cells)),
  );
  return {
    names: flattener.names,
    layout: { format: 'json-lines', path: '$', patterns: flattener.patterns },
    sample,
    expectedRows: (sample.length * source.size) / head.length,
    countRows: () => rowsByLineCount(source, head, sample.length),
    read: (sink) => readLines((shortcut) => wholeLines(source, shortcut), flattener, sink),
  };
}
