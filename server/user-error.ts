import type { Problem, ReadingChoice } from './reports/notes';

/** A fault in the user's file or options. Its message names the cause and is shown as it is. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly details: { line?: number; choices?: ReadingChoice[] } = {},
  ) {
    super(message);
  }

  toProblem(): Problem {
    return { message: this.message, ...this.details };
  }
}
