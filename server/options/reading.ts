import type { OptionDefinitions, OptionsOf } from './definition';

/** Each guess that the reader makes has an override here. */
export const readingOptions = {
  delimiter: {
    type: 'choice',
    choices: ['comma', 'semicolon', 'tab', 'pipe', 'spaces'],
    label: 'Delimiter',
    description: 'What separates the cells of a row.',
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
