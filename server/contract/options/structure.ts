import type { CalendarName, StructureChoices } from '../../statistics/structure/structure';
import { UserError } from '../user-error';
import type { OptionDefinitions, OptionsOf } from './definition';

const whileRemoving = { option: 'structure', values: ['auto'] } as const;
const CALENDAR_NAMES: CalendarName[] = ['hour', 'day', 'week', 'month', 'year'];

/** Each part of the structure can be switched off, added or edited. What is left open is found from the data. */
export const structureOptions = {
  structure: {
    type: 'choice',
    choices: ['auto', 'none'],
    default: 'auto',
    label: 'Structure',
    description:
      'auto removes any trend, seasons and shifts and answers for what remains; none takes the series as recorded.',
  },
  log: {
    type: 'choice',
    choices: ['yes', 'no'],
    requires: whileRemoving,
    label: 'Logs',
    description: 'Whether the structure is fitted to the logs. Found from the data unless given.',
  },
  trend: {
    type: 'choice',
    choices: ['none', 'smooth', 'walk'],
    requires: whileRemoving,
    label: 'Trend',
    description:
      'Remove no trend, a smooth one, or a random walk by taking changes. Found from the data unless given.',
  },
  seasons: {
    type: 'list',
    flag: 'season',
    requires: whileRemoving,
    label: 'Seasons',
    description: `A season to remove, in place of those found: its length in rows, ${CALENDAR_NAMES.join(', ')} or none.`,
  },
  shifts: {
    type: 'list',
    flag: 'shift',
    requires: whileRemoving,
    label: 'Shifts',
    description: 'A level shift to remove, in place of those found: the number of rows before it, or none.',
  },
  spread: {
    type: 'choice',
    choices: ['none', 'seasons', 'trend'],
    requires: whileRemoving,
    label: 'Spread',
    description:
      'What to even out in the spread: nothing, its seasons, or its trend too. Found from the data unless given.',
  },
} as const satisfies OptionDefinitions;

export type StructureOptions = OptionsOf<typeof structureOptions>;

/** Leaves every part to the data again. */
export const openStructure: StructureOptions = Object.fromEntries(
  Object.keys(structureOptions).map((key) => [key, undefined]),
);

function itemsOf<T>(
  key: 'seasons' | 'shifts',
  texts: string[] | undefined,
  parse: (text: string) => T | null,
  wanted: string,
): T[] | undefined {
  if (!texts?.length) return undefined;
  if (texts.length === 1 && texts[0] === 'none') return [];
  return [...new Set(texts)].map((text) => {
    const item = parse(text);
    if (item !== null) return item;
    throw new UserError(`${structureOptions[key].label} must be ${wanted}, or none alone, not ${text}.`, {
      options: [key],
    });
  });
}

/** Null for the series as recorded. */
export function structureChoicesOf({
  structure,
  log,
  trend,
  seasons,
  shifts,
  spread,
}: StructureOptions): StructureChoices | null {
  if (structure === 'none') return null;
  return {
    log: log && log === 'yes',
    trend,
    seasons: itemsOf(
      'seasons',
      seasons,
      (text) => CALENDAR_NAMES.find((name) => name === text) ?? (Number(text) >= 2 ? Number(text) : null),
      `lengths of at least 2 rows, ${CALENDAR_NAMES.join(', ')}`,
    ),
    shifts: itemsOf(
      'shifts',
      shifts,
      (text) => (/^[1-9]\d*$/.test(text) ? Number(text) : null),
      'whole numbers of rows from 1',
    ),
    spread,
  };
}
