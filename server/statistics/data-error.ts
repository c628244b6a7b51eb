/** The data do not allow what was asked. `parameter` names what the caller could give or change. */
export class DataError extends RangeError {
  override readonly name = 'DataError';

  constructor(
    message: string,
    readonly parameter?: string,
  ) {
    super(message);
  }
}
