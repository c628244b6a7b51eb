// What a column's name says of its part in the timeline.

export const STAMP_NAME =
  /date|time|stamp|epoch|unix|yymm|^(?:t|ts|dt|index|day|week|month|year.?(?:month|week)|period|created|updated)$|_at$/i;

/** A count of steps or of time, and the unit if the name gives one. */
export const COUNT_NAME =
  /^\.?(?:(?:global|current|time|elapsed|sim)[_ ]?)?(?:t|time|timestamp|date|year|steps?|iter|iteration|draw|frame|tick|epoch|sample|period)(?:[_ ]*[[(]?(ms|s|secs?|seconds|min|h)[\])]?)?$/i;

/** These start again each week or month, so they order the rows only if they always rise. */
export const CYCLIC_NAME = /^(?:day|week|month|hour|minute|seconds?)$/i;

export const TIME_OF_DAY_NAME = /^(?:hour|hr|he|hour.?ending|time|utc|hh(?:mm)?(?:ss)?|hr_?mn)$/i;

export const mayTellTime = (name: string): boolean =>
  [STAMP_NAME, COUNT_NAME, CYCLIC_NAME, TIME_OF_DAY_NAME].some((pattern) => pattern.test(name));
