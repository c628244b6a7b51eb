/** What an export holds. It comes in pieces, so that a million rows need no more memory than a thousand. */
export interface Content {
  pieces(): Iterable<string | Uint8Array>;
  /** Whether a file that starts like this is an earlier export of the same kind. */
  resembles(start: string): boolean;
}
