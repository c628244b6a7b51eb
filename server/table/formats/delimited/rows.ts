import { UserError } from '../../../contract/user-error';
import type { Span } from '../../../statistics/numerics/span';
import { checkColumns } from '../../limits';
import { headOf, linesWithin, rowsByLineCount, type Shortcut } from '../../lines';
import type { TableOptions } from '../../schema';
import { type Cell, type RowSink, rowsOnly, type RowSource, type TextSource } from '../../source';
import { chosenTable } from '../other-tables';
import { guessDialect } from './dialect';
import { tokeniseHead } from './head';
import { findHeader } from './header';
import { refuseEndlessRow, refuseFixedWidth, refuseProse } from './refusals';
import { planRows, type RowPlan } from './row-plan';
import { RowReader } from './row-reader';
import { stanOutput } from './stan';
import { TableFinder, tableNotes, type TablePlace } from './table-finder';
import { tokenise } from './tokenise';

/** The tables in the text, and which of them was read. */
interface Tables {
  places: TablePlace[];
  chosen: number;
}

function readRows(
  pieces: (shortcut: Shortcut) => Iterable<string>,
  firstLine: number,
  plan: RowPlan,
  sink: RowSink,
): Tables {
  const { dialect, header } = plan;
  const reader = new RowReader(plan, sink);
  tokenise(pieces, dialect, firstLine, reader);
  const below = reader.finish();
  reader.ledger.notes().forEach(sink.note);
  const above = new TableFinder(dialect.delimiter);
  for (const { cells, line } of header.above) above.add(cells, line);
  const own = { line: header.line || header.firstDataLine, rows: reader.ledger.rows };
  return { places: [...above.tables, own, ...below], chosen: above.tables.length };
}

/** The likeliest table within these lines. */
function tableWithin(
  source: TextSource,
  lines: Span,
  options: TableOptions,
): Omit<RowSource, 'read'> & { read(sink: RowSink): Tables } {
  const pieces = (shortcut?: Shortcut): Iterable<string> => linesWithin(source, lines, shortcut);
  const text = headOf(pieces());
  const { dialect, notes } = guessDialect(text, options);
  const { delimiter } = dialect;
  refuseEndlessRow(text, delimiter);
  const head = tokeniseHead(text, dialect, lines.start);
  if (head.records.length === 0) {
    if (options.headerLine)
      throw new UserError(`There are no rows below line ${options.headerLine}.`, { options: ['headerLine'] });
    throw new UserError(`${source.name} has no rows: it holds only comments or blank lines.`);
  }
  checkColumns(head.width - 1);
  const header = findHeader(head, delimiter, options.headerLine);
  checkColumns(header.names.length);
  if (!options.delimiter) {
    refuseFixedWidth(source.name, text, head, delimiter);
    refuseProse(source.name, head, header, delimiter);
  }

  const plan = planRows(dialect, head, header, Boolean(options.schema));
  const sample: Cell[][] = [];
  readRows(
    () => [text],
    lines.start,
    plan,
    rowsOnly((cells) => sample.push(cells)),
  );
  return {
    names: header.names,
    layout: {
      format: 'delimited',
      delimiter,
      headerLine: header.line,
      headerShift: Number(header.names[0] === '' && header.cells.length === header.names.length - 1),
    },
    sample,
    // Only the end of a whole file can be told from its size.
    expectedRows:
      lines.end < Infinity ? lines.end - lines.start : (sample.length * source.size) / text.length,
    countRows:
      lines.end < Infinity ? undefined : () => rowsByLineCount(source, text, sample.length) - lines.start + 1,
    sampler: stanOutput(head),
    read(sink) {
      [...notes, ...header.notes].forEach(sink.note);
      return readRows(pieces, lines.start, plan, sink);
    },
  };
}

export function delimitedRows(source: TextSource, options: TableOptions): RowSource {
  const { table, headerLine } = options;
  const whole = { start: 1, end: Infinity };
  let lines = { ...whole, start: headerLine || 1 };
  let tables: Tables | undefined;
  if (table !== undefined) {
    const { places } = tableWithin(source, whole, { ...options, headerLine: undefined }).read(
      rowsOnly(() => {}),
    );
    const numbers = places.map((_, i) => String(i + 1));
    const chosen = numbers.indexOf(chosenTable(numbers, table)!);
    tables = { places, chosen };
    lines = {
      start: headerLine || (chosen ? places[chosen].line : 1),
      end: places[chosen + 1]?.line ?? Infinity,
    };
  }
  const rows = tableWithin(source, lines, options);
  return {
    ...rows,
    read(sink) {
      const found = rows.read(sink);
      const { places, chosen } = tables ?? found;
      tableNotes(places, chosen).forEach(sink.note);
    },
  };
}
