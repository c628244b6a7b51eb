import type { DataError } from '../statistics/data-error';
import type { Problem } from './reports/notes';

/** A fault in the user's file or options. Its message names the cause and is shown as it is, so it names no flag. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly details: Omit<Problem, 'message'> = {},
  ) {
    super(message);
  }

  /** The error if it is the user's to deal with, as running out of memory is; otherwise null. */
  static from(error: unknown): UserError | null {
    if (error instanceof UserError) return error;
    if (error instanceof Error && error.name === 'DataError') {
      const { parameter } = error as DataError;
      return new UserError(error.message, parameter ? { options: [parameter] } : {});
    }
    const exhausted =
      error instanceof Error &&
      /allocation failed|out of memory|memory limit|invalid string length/i.test(error.message);
    return exhausted
      ? new UserError('There is not enough memory for this. Try fewer rows or columns.')
      : null;
  }

  toProblem(): Problem {
    return { message: this.message, ...this.details };
  }
}
