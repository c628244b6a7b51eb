// Settles how each column is written: first from a file's first rows, then from all of them.
import { sort } from 'd3-array';
import type { ReadingOptions } from '../contract/options/reading';
import type { Note } from '../contract/reports/notes';
import { UserError } from '../contract/user-error';
import { dateOrderOf } from './cells/dates';
import { evidentDecimalMark, likelyDecimalMark } from './cells/decimal-mark';
import { type Evidence, evidenceOf } from './cells/evidence';
import { type Format } from './cells/format';
import { fitsTimeFormat, type Inference, inferFormat } from './cells/infer-format';
import type { DecimalMark } from './cells/numbers';
import { fillColumns, type Filled, type FilledColumn, type OpenFile } from './fill';
import { quotedList } from './quoted';
import type { TableOptions } from './schema';
import { noSuchColumn } from './series-of';
import type { RowSource } from './source';
import { namesTime } from './time/names';
import { uniqueNames } from './unique-names';

/** How each column is written, as far as is known, and the decimal mark where a column leaves it open. */
export interface FormatPlan {
  formats: Map<string, Format>;
  usual: DecimalMark;
  /** The marks whose presence, where a column fits both readings, is worth a note. */
  doubtful: RegExp | null;
}

/** A time format is for the time column: the one that is named, or else the likeliest that it fits. */
export function withTimeColumn({ names, sample }: RowSource, options: TableOptions): TableOptions {
  const { timeFormat, time, schema } = options;
  if (timeFormat === undefined) return options;
  const unique = uniqueNames(names);
  const candidates = time === undefined ? sort(unique, (name) => -namesTime(name)) : [time];
  const evidenceFor = (name: string): Evidence => evidenceOf(sample, unique.indexOf(name));
  const fitting = candidates.find((name) => fitsTimeFormat(evidenceFor(name), timeFormat));
  if (fitting !== undefined || schema) return { ...options, time: fitting };
  if (time !== 'none' && time !== undefined && !unique.includes(time))
    throw noSuchColumn(time, unique, 'time');
  const [example] = evidenceFor(candidates[0]).keys();
  const misfit = example === undefined ? '' : ` "${candidates[0]}" holds "${example}".`;
  throw new UserError(`The time format ${timeFormat} fits no time column.${misfit}`, {
    options: ['timeFormat', 'time'],
  });
}

export function planFormats({ names, sample, layout }: RowSource, options: TableOptions): FormatPlan {
  const evidence = names.map((_, place) => evidenceOf(sample, place));
  const evident = evidentDecimalMark(evidence) ?? options.schema?.decimal;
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

function inferenceFor({ name, builder }: FilledColumn, plan: FormatPlan, options: ReadingOptions): Inference {
  const { format } = builder;
  const evidence = builder.evidence();
  if (evidence.size === 0) return { format };
  return inferFormat(name, evidence, options, format.kind === 'number' ? format.decimal : plan.usual);
}

/** Names what the cells left open, with the other reading as a choice. */
function ambiguityNote(names: string[], format: Format, rival: Format): Note {
  const where = quotedList(names, 3);
  if (rival.kind === 'number') {
    const [taken, other] = rival.decimal === 'comma' ? ['point', 'comma'] : ['comma', 'point'];
    return {
      message: `The numbers in ${where} are ambiguous: a mark before three digits may be a decimal or a thousands separator. The decimal mark was taken to be a ${taken}.`,
      choices: [{ label: `Read decimal ${other}s`, options: { decimal: rival.decimal } }],
    };
  }
  const [taken, other] = [format, rival].map(
    (each) => (each.kind === 'date' && dateOrderOf(each.pattern)) || undefined,
  );
  return {
    message: `The dates in ${where} are ambiguous: their parts could be in another order. They were read ${taken}, which spaces them more evenly.`,
    choices: [{ label: `Read them ${other}`, options: { dateOrder: other } }],
  };
}

function ambiguityNotes(columns: FilledColumn[], inferences: Inference[], plan: FormatPlan): Note[] {
  return ['number', 'date'].flatMap((kind) => {
    const open = columns.flatMap(({ name, builder }, i) => {
      const { rival } = inferences[i];
      if (rival?.kind !== kind) return [];
      const doubtful =
        kind === 'date' || [...builder.evidence().keys()].some((cell) => plan.doubtful?.test(String(cell)));
      return doubtful ? [{ name, format: builder.format, rival }] : [];
    });
    const names = open.map(({ name }) => name);
    return open.length ? [ambiguityNote(names, open[0].format, open[0].rival)] : [];
  });
}

/** One pass may show a column to be dates, and a second their order. */
const MOST_PASSES = 3;

/** The first rows can mislead: a column may start empty, or show its day order late. Then the file is read again. */
export function fillUntilSettled(
  files: OpenFile[],
  plan: FormatPlan,
  options: ReadingOptions,
  skipped: Set<string>,
): Filled {
  const formats = new Map(plan.formats);
  const formatOf = (name: string): Format | null =>
    skipped.has(name)
      ? null
      : (formats.get(name) ?? inferFormat(name, new Map(), options, plan.usual).format);
  for (let pass = 1; ; pass++) {
    const filled = fillColumns(files, formatOf);
    const inferences = filled.columns.map((column) => inferenceFor(column, plan, options));
    const settled = filled.columns.every(
      ({ builder }, i) => JSON.stringify(builder.format) === JSON.stringify(inferences[i].format),
    );
    if (settled || pass === MOST_PASSES)
      return { ...filled, notes: [...filled.notes, ...ambiguityNotes(filled.columns, inferences, plan)] };
    filled.columns.forEach(({ name }, i) => formats.set(name, inferences[i].format));
  }
}
