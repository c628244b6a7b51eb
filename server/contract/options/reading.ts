import type { OptionDefinitions, OptionsOf } from './definition';

/** Each guess that the reader makes has an override here. */
export const readingOptions = {
  delimiter: {
    type: 'choice',
    choices: ['comma', 'semicolon', 'tab', 'pipe', 'spaces', 'none'],
    label: 'Delimiter',
    description: 'What separates the cells of a row; none for a single column.',
  },
  decimal: {
    type: 'choice',
    choices: ['point', 'comma'],
    label: 'Decimal mark',
    description: 'The mark between whole and fractional digits.',
  },
  encoding: {
    type: 'text',
    label: 'Encoding',
    description: 'The text encoding, such as utf-16le or windows-1252. UTF-8 unless given.',
  },
  headerLine: {
    type: 'integer',
    min: 0,
    max: 2 ** 31,
    label: 'Header line',
    description: 'The line that holds the column names; 0 if there is none.',
  },
  table: {
    type: 'text',
    label: 'Table',
    description: 'Which sheet, array or table of the file to read, by name or counted from 1.',
  },
  jsonPath: {
    type: 'text',
    label: 'JSON path',
    description: 'Where the rows are in a JSON document, such as $.hourly.',
  },
  dateOrder: {
    type: 'choice',
    choices: ['day-first', 'month-first', 'year-first'],
    label: 'Date order',
    description: 'Whether 03/04/05 is 3 April 2005, March 4, or in 2003.',
  },
  time: {
    type: 'text',
    label: 'Time column',
    description: 'The column that orders the rows; none takes them as they stand, evenly spaced.',
  },
  timeFormat: {
    type: 'text',
    label: 'Time format',
    description: 'How the time column is written, in the codes of strptime, such as %d.%m.%Y %H:%M.',
  },
  resample: {
    type: 'choice',
    choices: ['mean', 'last', 'sum'],
    label: 'Resample',
    description: 'Put the rows on a regular step in time, with this of the values within each step.',
  },
  every: {
    type: 'text',
    label: 'Every',
    description: 'The step to resample to, such as 30s, 15min, 1h, 1d, 1w or 1mo.',
    requires: { option: 'resample', values: ['mean', 'last', 'sum'] },
  },
  group: {
    type: 'text',
    label: 'Group column',
    description: 'The column that names the ticker, chain or episode of each row; none for one series.',
  },
  walkers: {
    type: 'integer',
    min: 2,
    max: 100_000,
    label: 'Walkers',
    description: "The number of series that take turns, row by row, as in an ensemble sampler's flat chain.",
  },
  only: {
    type: 'text',
    label: 'Only group',
    description: 'Analyse this one group instead of pooling all.',
  },
  missing: {
    type: 'list',
    label: 'Missing values',
    description: 'A number that stands for missing, as VALUE or COLUMN=VALUE.',
  },
  keep: {
    type: 'list',
    label: 'Real values',
    description: 'A number that is real although it looks like a code for missing, as VALUE or COLUMN=VALUE.',
  },
  numbers: {
    type: 'list',
    flag: 'number',
    label: 'Number columns',
    description: 'A column to read as numbers.',
  },
  categories: {
    type: 'list',
    flag: 'category',
    label: 'Category columns',
    description: 'A column to read as unordered categories.',
  },
  warmUp: {
    type: 'choice',
    choices: ['drop', 'keep'],
    label: 'Stan warm-up',
    description:
      'Whether the rows that are no draws, such as a saved warm-up, are analysed. Dropped unless given.',
  },
  fromLine: {
    type: 'integer',
    min: 1,
    max: 2 ** 31,
    label: 'From line',
    description: 'Analyse only the rows from this line of the file on.',
  },
  toLine: {
    type: 'integer',
    min: 1,
    max: 2 ** 31,
    label: 'To line',
    description: 'Analyse only the rows up to this line of the file.',
  },
} as const satisfies OptionDefinitions;

export type ReadingOptions = OptionsOf<typeof readingOptions>;
