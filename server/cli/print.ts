import { flagOf, type OptionDefinitions } from '../contract/options/definition';
import { asFlags } from '../contract/options/flags';
import { readingOptions } from '../contract/options/reading';
import type { Note, Problem } from '../contract/reports/notes';
import type { Part, TextTable } from '../contract/reports/parts';

/** Names from a file must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, '�');
}

function aligned(rows: string[][]): string {
  const widths = rows[0]?.map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column].length), 0),
  );
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd())
    .join('\n');
}

const tableText = ({ header, rows }: TextTable): string => (rows.length ? aligned([header, ...rows]) : '');
const linesOf = (...lines: (string | undefined)[]): string => lines.filter(Boolean).join('\n');
const LONGEST_HINT = 80;

function hintsFor({ choices = [] }: Note): string {
  return choices
    .map(({ label, options }) => ({ label, flags: asFlags(readingOptions, options) }))
    .filter(({ flags }) => flags.length <= LONGEST_HINT)
    .map(({ label, flags }) => `\n      ${label}: ${flags}`)
    .join('');
}

function partText(part: Part, definitions: OptionDefinitions): string {
  switch (part.type) {
    case 'lead':
      return linesOf(part.title, part.summary, ...part.findings);
    case 'text':
      return linesOf(part.title, ...part.sentences);
    case 'facts':
      return aligned(part.facts.map(({ label, value }) => [label, value]));
    case 'table':
      return tableText(part.table);
    case 'plot':
      return part.digest ? tableText(part.digest) : '';
    case 'choices':
      return linesOf(
        ...part.choices.map(({ label, options }) => `  ${label}: ${asFlags(definitions, options)}`),
      );
  }
}

export function reportText(parts: Part[], notes: Note[], definitions: OptionDefinitions): string {
  const notesText = linesOf(...notes.map((note) => `Note: ${note.message}${hintsFor(note)}`));
  return `${[...parts.map((part) => partText(part, definitions)), notesText].filter(Boolean).join('\n\n')}\n`;
}

/** Messages name no flag, since the panel shows them too. The terminal adds those of the options concerned. */
export function problemText(problem: Problem, definitions: OptionDefinitions): string {
  const { message, line, options = [] } = problem;
  const known: OptionDefinitions = { ...readingOptions, ...definitions };
  const references = [
    ...(line && !message.includes(`line ${line}`) ? [`line ${line}`] : []),
    ...options.map((key) => flagOf(key, known[key] ?? {})),
  ];
  return `mixlens: ${message}${references.length ? ` (${references.join(', ')})` : ''}${hintsFor(problem)}\n`;
}
