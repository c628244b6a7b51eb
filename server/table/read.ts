import { resolveOptions } from '../contract/options/definition';
import { type ReadingOptions, readingOptions } from '../contract/options/reading';
import { listed } from '../contract/reports/wording';
import { UserError } from '../contract/user-error';
import {
  evidenceOf,
  evidentDecimalMark,
  type Format,
  type Inference,
  inferFormat,
  likelyDecimalMark,
} from './cells/format';
import type { DecimalMark } from './cells/numbers';
import { removeSentinels } from './cells/sentinels';
import { type Filled, fillColumns, uniqueNames } from './fill';
import { openRows } from './open-rows';
import { isMeasured } from './roles';
import type { Reading, RowSource, TextSource } from './source';
import { placeOfRow, type Table } from './table';
import { mayGroup } from './time/groups';
import { buildTimeline } from './time/timeline';
import { ambiguityNote, badCellNotes, typedColumn } from './typed-column';

type OpenFile = { name: string; rows: RowSource };

/** A fault in a later file must say which file it is in. */
function openFile(source: TextSource, file: number, options: Reading): OpenFile {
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

/** How each column is written, as far as is known, and the decimal mark where a column leaves it open. */
interface Plan {
  formats: Map<string, Format>;
  usual: DecimalMark;
  /** The marks whose presence, where a column fits both readings, is worth a note. */
  doubtful: RegExp | null;
}

function planFrom({ names, sample, layout }: RowSource, options: Reading): Plan {
  const evidence = names.map((_, place) => evidenceOf(sample.map((cells) => cells[place])));
  const evident = evidentDecimalMark(evidence) ?? options.usualDecimal;
  // Between semicolons "1,234" is a decimal, but nothing suggests that "1.234" is not.
  const semicolons = layout.format === 'delimited' && layout.delimiter === 'semicolon';
  const commas =
    semicolons && evidence.some((cells) => [...cells.keys()].some((cell) => String(cell).includes(',')));
  const usual =
    evident ??
    (layout.format === 'delimited' ? likelyDecimalMark(evidence) : null) ??
    (commas ? 'comma' : 'point');
  const formats = new Map(
    uniqueNames(names).map((name, place) => [
      name,
      inferFormat(name, evidence[place], options, usual).format,
    ]),
  );
  // Points in a file with no commas or semicolons at all are decimal points.
  return { formats, usual, doubtful: evident ? null : semicolons || usual === 'comma' ? /[.,]/ : /,/ };
}

const MOST_PASSES = 3;

/** The first rows can mislead: a column may start empty, or show its day order late. Then the file is read again. */
function fillUntilSettled(
  files: OpenFile[],
  plan: Plan,
  options: ReadingOptions,
  wanted: (name: string) => boolean,
): Filled {
  const { formats, usual } = plan;
  const firstGuess = (name: string): Format => inferFormat(name, new Map(), options, usual).format;
  for (let pass = 1; ; pass++) {
    const filled = fillColumns(files, (name) =>
      wanted(name) ? (formats.get(name) ?? firstGuess(name)) : null,
    );
    const inferences = filled.columns.map(({ name, builder }): Inference => {
      const { format } = builder;
      return inferFormat(
        name,
        builder.evidence(),
        options,
        format.kind === 'number' ? format.decimal : usual,
      );
    });
    const settled = filled.columns.every(
      ({ builder }, i) => JSON.stringify(builder.format) === JSON.stringify(inferences[i].format),
    );
    filled.columns.forEach(({ name }, i) => formats.set(name, inferences[i].format));
    if (!settled && pass < MOST_PASSES) continue;

    for (const kind of ['number', 'date']) {
      const open = filled.columns.flatMap(({ name, builder }, i) => {
        const { rival } = inferences[i];
        const doubtful =
          kind === 'date' || [...builder.evidence().keys()].some((cell) => plan.doubtful?.test(String(cell)));
        return rival?.kind === kind && doubtful ? [{ name, format: builder.format, rival }] : [];
      });
      if (open.length)
        filled.notes.push(
          ambiguityNote(
            open.map(({ name }) => name),
            open[0].format,
            open[0].rival,
          ),
        );
    }
    return filled;
  }
}

function tableFrom(filled: Filled, { layout }: RowSource, options: ReadingOptions): Table {
  const { lines, files } = filled;
  const columns = filled.columns.map((column) => typedColumn(column, options));
  const sentinelNotes = removeSentinels(columns, options, (row) => placeOfRow(filled, row));
  const { timeline, structural, notes } = buildTimeline({ columns, lines, files }, options);
  for (const column of columns) column.measured = !structural.has(column) && isMeasured(column, timeline);
  const allNotes = [...filled.notes, ...badCellNotes(filled.columns), ...sentinelNotes, ...notes];
  if (lines.length < 20 && columns.length >= Math.max(30, 5 * lines.length)) {
    allNotes.push({
      message:
        'The file has far more columns than rows. A series must run down a column, so transpose it if they run along the rows.',
    });
  }
  return { rows: lines.length, columns, files, layout, timeline, lines, notes: allNotes };
}

/** Below this many rows, skipping columns saves nothing worth the risk of choosing them from the first rows. */
const SKIP_COLUMNS_FROM = 50_000;

/** The columns that `choose` picks from the first rows, and those that may be the time or the groups. */
function neededColumns(
  { name, rows }: OpenFile,
  plan: Plan,
  options: ReadingOptions,
  choose: (head: Table) => string[],
): (name: string) => boolean {
  const sample: RowSource = {
    ...rows,
    expectedRows: rows.sample.length,
    read: (sink) => rows.sample.forEach((cells, i) => sink.row(cells, i + 1)),
  };
  const filled = fillColumns([{ name, rows: sample }], (column) => plan.formats.get(column) ?? null);
  const head = tableFrom(filled, rows, { numbers: options.numbers, categories: options.categories });
  const chosen = [...choose(head), options.time, options.group].filter((column) => column !== undefined);
  // A name that the first rows lack is either a late JSON key or a mistake, whose message lists all columns.
  if (chosen.some((column) => column !== 'none' && !plan.formats.has(column))) return () => true;
  const skipped = new Set(
    head.columns.filter((column) => column.measured && !mayGroup(column)).map((column) => column.name),
  );
  return (column) => chosen.includes(column) || !skipped.has(column);
}

/**
 * Reads one file, or several as groups of one table. Given `choose`, a large file is read for only
 * the columns that it names.
 */
export function readTable(sources: TextSource[], given: Reading, choose?: (head: Table) => string[]): Table {
  const options = { ...given, ...resolveOptions(readingOptions, given) };
  const files = sources.map((source, file) => openFile(source, file, options));
  const [first] = files;
  const firstNames = new Set(uniqueNames(first.rows.names));
  const stranger = files.find(
    ({ rows }) => rows.names.length > 0 && !uniqueNames(rows.names).some((name) => firstNames.has(name)),
  );
  if (stranger)
    throw new UserError(
      `${stranger.name} and ${first.name} have no column in common, so they are not chains of one run.`,
    );

  const plan = planFrom(first.rows, options);
  const large = first.rows.expectedRows > SKIP_COLUMNS_FROM;
  const wanted = choose && large ? neededColumns(first, plan, options, choose) : () => true;
  const table = tableFrom(fillUntilSettled(files, plan, options, wanted), first.rows, options);
  if (table.columns.every(({ kind }) => kind === 'text')) {
    const names = listed(
      sources.map(({ name }) => name),
      3,
    );
    throw new UserError(`${names} is not tabular data: it has no column of numbers, times or categories.`);
  }
  return table;
}
