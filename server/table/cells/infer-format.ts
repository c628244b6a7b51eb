// Tries each format on a column's cells, and takes the one that reads the most.
import { greatest, group, pairs, sort, sum } from 'd3-array';
import type { ReadingOptions } from '../../contract/options/reading';
import { UserError } from '../../contract/user-error';
import { directions } from '../../statistics/numerics/survey';
import type { TableOptions } from '../schema';
import { datePatternsFor } from './date-patterns';
import { dateOrderOf, DAY } from './dates';
import type { Evidence } from './evidence';
import { type Format, parserFor } from './format';
import { type DecimalMark, showsDecimalPoint, unitOf } from './numbers';

export interface Inference {
  format: Format;
  /** Another format that fits as well, and gives other values. */
  rival?: Format;
}

interface Trial {
  format: Format;
  values: number[];
  share: number;
}

function tryFormat(format: Format, evidence: Evidence): Trial {
  const parse = parserFor(format);
  const values = [...evidence.keys()].map((cell) =>
    typeof cell === 'number' && format.kind === 'number' ? cell : parse(String(cell)),
  );
  const weights = [...evidence.values()];
  return {
    format,
    values,
    share: sum(weights, (weight, i) => (Number.isNaN(values[i]) ? 0 : weight)) / sum(weights),
  };
}

/** A share this small is put down to stray cells, and does not decide between formats. */
const STRAY = 0.01;
/** A column is labels unless a format reads this share of its cells. */
const READABLE = 0.6;
/** A few words among many different numbers are error codes, however often they occur. */
const ERROR_CODES = { most: 3, fewestNumbers: 10 };

const OVER_A_YEAR = 400 * DAY;

/** Dates read in the wrong order go back and forth, and far. A jump of years says no more than one of a year. */
function course({ values }: Trial): { turns: number; travel: number } {
  const steps = pairs(
    values.filter((value) => !Number.isNaN(value)),
    (earlier, later) => later - earlier,
  );
  const { rises, falls } = directions(Float64Array.from(values));
  return {
    turns: Math.min(rises, falls),
    travel: sum(steps, (step) => Math.min(Math.abs(step), OVER_A_YEAR) ** 2),
  };
}

const yearFirst = ({ format }: Trial): boolean =>
  format.kind === 'date' && dateOrderOf(format.pattern) === 'year-first';

const FIRST_CELLS = 10;

function numberTrials(evidence: Evidence, options: ReadingOptions, usual: DecimalMark): Trial[] {
  const marks: DecimalMark[] = options.decimal
    ? [options.decimal]
    : [usual, usual === 'point' ? 'comma' : 'point'];
  const [first, other] = marks.map((decimal): Format => ({ kind: 'number', decimal }));
  const trials = [tryFormat(first, evidence)];
  if (marks[0] === 'point' && trials[0].share === 1 && [...evidence.keys()].some(showsDecimalPoint))
    return trials;
  // The other mark is no rival to one that reads everything, unless it reads the first cells too.
  if (
    other &&
    (trials[0].share < 1 || tryFormat(other, new Map([...evidence].slice(0, FIRST_CELLS))).share === 1)
  )
    trials.push(tryFormat(other, evidence));
  if (trials.some(({ share }) => share >= 1 - STRAY)) return trials;
  // Only the commonest unit is taken off, so that a cell in another is reported rather than misread.
  const units = [...evidence.keys()].flatMap((cell) => unitOf(String(cell)) ?? []);
  const unit = greatest(group(units, String).values(), ({ length }) => length)?.[0];
  return unit
    ? [...trials, ...marks.map((decimal) => tryFormat({ kind: 'number', decimal, unit }, evidence))]
    : trials;
}

/** Refuses an order that the dates do not fit, unless it is only that of the fitted file. */
function inDateOrder(dates: Trial[], name: string, evidence: Evidence, options: TableOptions): Trial[] {
  const { dateOrder } = options;
  const allowed = dates.filter(
    ({ format }) => format.kind !== 'date' || (dateOrderOf(format.pattern) ?? dateOrder) === dateOrder,
  );
  const best = greatest(allowed, ({ share }) => share);
  const other = dates.find(({ share }) => share >= Math.max(READABLE, (best?.share ?? 0) + STRAY));
  if (other?.format.kind !== 'date') return allowed;
  if (options.schema) return dates;
  const misfit = [...evidence.keys()].find(
    (_, i) => Number.isNaN(best?.values[i] ?? NaN) && !Number.isNaN(other.values[i]),
  );
  const order = dateOrderOf(other.format.pattern) ?? undefined;
  throw new UserError(`The dates in "${name}" are not ${dateOrder}: "${misfit}" cannot be read so.`, {
    options: ['dateOrder'],
    choices: [{ label: `Read them ${order}`, options: { dateOrder: order } }],
  });
}

function dateTrials(name: string, evidence: Evidence, options: TableOptions): Trial[] {
  const texts = [...evidence.keys()].filter((cell) => typeof cell === 'string');
  const patterns = [...new Set(texts.flatMap(datePatternsFor))];
  const all = patterns.map((pattern) => tryFormat({ kind: 'date', pattern }, evidence));
  const dates = options.dateOrder ? inDateOrder(all, name, evidence, options) : all;
  // Nearly any dd/mm/yy can be read as yy/mm/dd, so that reading must explain the rows better to be considered.
  const beaten = (trial: Trial): boolean =>
    dates.some(
      (other) =>
        !yearFirst(other) && other.share >= trial.share && course(other).turns <= course(trial).turns,
    );
  const plausible = dates.filter((trial) => !(yearFirst(trial) && beaten(trial)));
  return [...sort(plausible, (trial) => course(trial).travel), tryFormat({ kind: 'clock' }, evidence)];
}

/** Whether an option can choose between the two. */
function comparable(a: Format, b: Format): boolean {
  if (a.kind === 'date' && b.kind === 'date') return [a, b].every(({ pattern }) => dateOrderOf(pattern));
  return a.kind === 'number' && b.kind === 'number' && a.unit === b.unit;
}

const givenFormat = (pattern: string): Format => ({ kind: 'date', pattern, given: true });

export const fitsTimeFormat = (evidence: Evidence, pattern: string): boolean =>
  tryFormat(givenFormat(pattern), evidence).share >= READABLE;

/** The format that reads the most cells. `usual` is the decimal mark to assume where the cells leave it open. */
export function inferFormat(
  name: string,
  evidence: Evidence,
  options: TableOptions,
  usual: DecimalMark,
): Inference {
  if (options.categories?.includes(name)) return { format: { kind: 'label' } };
  if (options.timeFormat && name === options.time) return { format: givenFormat(options.timeFormat) };
  const trials = numberTrials(evidence, options, usual);
  if (evidence.size === 0) return { format: trials[0].format };
  const forced = options.numbers?.includes(name);
  if (!forced && trials.every(({ share }) => share < 1 - STRAY))
    trials.push(...dateTrials(name, evidence, options));

  const top = Math.max(...trials.map(({ share }) => share));
  const [best, ...others] = trials.filter(({ share }) => share >= top - STRAY);
  const unread = best.values.filter(Number.isNaN).length;
  const fewWords = unread <= ERROR_CODES.most && best.values.length - unread >= ERROR_CODES.fewestNumbers;
  if (best.share < READABLE && !fewWords && !forced) return { format: { kind: 'label' } };
  const differs = ({ values, share, format }: Trial): boolean =>
    comparable(format, best.format) &&
    share >= best.share &&
    values.some((value, i) => Math.abs(value - best.values[i]) > 0);
  return { format: best.format, rival: others.find(differs)?.format };
}
