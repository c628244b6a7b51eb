import type { Plot } from './plot';

/** A figure with its one-line meaning, formatted for display. */
export interface Fact {
  label: string;
  value: string;
  meaning: string;
}

export interface TextTable {
  header: string[];
  rows: string[][];
}

/** Code to copy into another tool. */
export interface Snippet {
  id: string;
  label: string;
  code: string;
}

/** A report as it is read from top to bottom, in the terminal or as a page. */
export type Part =
  | { type: 'lead'; title: string; summary: string; findings: string[] }
  | { type: 'text'; title?: string; sentences: string[] }
  | { type: 'facts'; facts: Fact[] }
  | { type: 'table'; table: TextTable }
  /** A terminal shows the `digest`, if there is one. */
  | { type: 'plot'; plot: Plot; digest?: TextTable }
  /** Other options to try, which a terminal shows as flags. */
  | { type: 'choices'; choices: { label: string; options: object }[] };
