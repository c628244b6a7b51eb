import type { ReadingOptions } from '../options/reading';

/** Another way to read the file. Its options replace those of the same name. */
export interface ReadingChoice {
  label: string;
  options: ReadingOptions;
}

/** Something that was decided or noticed on the user's behalf. */
export interface Note {
  message: string;
  /** 1-based line in the source. */
  line?: number;
  /** Which of several files the line is in; the first unless given. */
  file?: number;
  choices?: ReadingChoice[];
}

/** Why a request has no answer. */
export interface Problem extends Note {
  /** The keys of the options that caused it or could cure it, the likeliest first. */
  options?: string[];
}
