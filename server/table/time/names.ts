// What a column's name says of its part in the timeline.

/** "tradeDate" and "TRADE_DATE (UTC)" both hold the word "date", and "update" does not. */
function wordsOf(name: string): string[] {
  // Patterns for all alphabets take milliseconds to compile.
  const [humps, gaps] = /^[ -~]*$/.test(name)
    ? [/([a-z])([A-Z])/g, /[^a-z]+/]
    : [/(\p{Ll})(\p{Lu})/gu, /[^\p{L}]+/u];
  return name.replace(humps, '$1 $2').toLowerCase().split(gaps);
}

const DATE_WORDS = ['date', 'dates', 'datetime', 'datenum', 'datum', 'fecha', 'dt', 'ds', 'timestamp'];
const CLOCK_WORDS = ['time', 'zeit', 'hora', 'heure'];

/** A time without a name stands first, or second after the number of a station. */
export const LAST_LEADING_PLACE = 1;

export const namesDate = (name: string): boolean => wordsOf(name).some((word) => DATE_WORDS.includes(word));
/** Only a count in the tens of thousands makes a date of these. */
export const mayNameDate = (name: string): boolean =>
  namesDate(name) || /^(?:day|week|month|period|when|as.?of|created|updated)$|_(?:at|on)$/i.test(name);
export const namesTime = (name: string): boolean =>
  namesDate(name) || wordsOf(name).some((word) => CLOCK_WORDS.includes(word));

/** Under such a name, numbers may be dates: 20200131, or Unix time. */
export const STAMP_NAME =
  /date|datum|fecha|time|stamp|epoch|unix|yymm|^(?:t|ts|dt|ds|m?jd|index(?: \d)?|day|week|month|year.?(?:month|week)|period|created|updated)$|_at$/i;

/** A count of steps or of time, and the unit if the name gives one. */
export const COUNT_NAME =
  /^[.#]?(?:(?:global|current|time|elapsed|sim)[_ ]?)?(?:t|time|timestamp|date|year|yr|steps?|iter|iteration|draw|frame|tick|epoch|sample|period|gen|generation)(?:[_ ]*[[(]?([fpnuµm]?s|secs?|seconds|min|h)[\])]?)?$/i;

/** These start again each week or month, or may be a measurement, so they order the rows only if they always rise. */
export const CYCLIC_NAME = /^(?:day|week|month|hour|minute|seconds?|state|doy|yday)$/i;

export const TIME_OF_DAY_NAME =
  /^(?:hours?|hr|he|hour.?(?:ending|beginning|of.?day)|time|utc|gmt|lst|[ecmp]st|(?:utc|lst).?time|hh(?:mm)?(?:ss)?|hr_?mn|hour.?min(?:ute)?)$/i;

/** Columns that each hold one part of a date. */
export const PART_NAMES = {
  year: /^(?:(?:iso|epi|mmwr|calendar).?)?(?:year|yr|yyyy|yy|jahr|année|año|ano)$/i,
  quarter: /^(?:quarter|qtr)$/i,
  month: /^(?:month|mon|mo|mn|mm|mth|monat|mois|mes)$/i,
  week: /^(?:(?:iso|epi|mmwr|calendar).?)?(?:week|wk|ww)(?:.?(?:no|num|number|of.?year))?$/i,
  dayOfYear: /^(?:doy|yday|jday|ddd|jd|julian(?:.?day)?|day.?of.?(?:the.?)?(?:year|yr)|year.?day|day)$/i,
  day: /^(?:day|dy|dd|da|mday|dom|day.?of.?month|tag|jour|d[ií]a)$/i,
  hour: TIME_OF_DAY_NAME,
  minute: /^(?:minutes?|min|mm|mi|mn)$/i,
  second: /^(?:seconds?|sec|ss)$/i,
};

/** The numbered parts of a day, as power markets count them. */
export const namesSlot = (name: string): boolean =>
  wordsOf(name).some((word) => /^(?:period|interval|slot)$/.test(word));

const PART_HINTS: Partial<typeof PART_NAMES> = {
  week: /^(?:kw|woche|semaine|semana)$/,
  hour: /^(?:h|stunde|heure|hora)$/,
};

/** "obs_year" and "hour_utc" may hold that part, but so may "hours_worked". "day_of_week" mentions two, and holds neither. */
export function hintsAtPart(name: string, part: keyof typeof PART_NAMES): boolean {
  const words = wordsOf(name);
  const holds = (word: string): boolean =>
    PART_NAMES[part].test(word) || Boolean(PART_HINTS[part]?.test(word));
  return words.some(holds) && words.every((word) => holds(word) || !namesCalendarPart(word));
}

/** Without a comment mark before it, or a unit after it. */
export const bareName = (name: string): string => name.replace(/^[#%]\s*|[[(][^[(]*[\])]$/g, '').trim();

const OTHER_CALENDAR_NAME =
  /^(?:year|month|day|weekday|wday|dow|hour|minute|quarter|seas(?:on|$)|week|period)/i;

export const namesCalendarPart = (name: string): boolean =>
  [OTHER_CALENDAR_NAME, ...Object.values(PART_NAMES)].some((pattern) => pattern.test(bareName(name)));

export const mayTellTime = (name: string): boolean =>
  [STAMP_NAME, COUNT_NAME, CYCLIC_NAME].some((pattern) => pattern.test(name)) ||
  namesCalendarPart(name) ||
  namesDate(name);

/** The log density, or the number of the draw, as Stan, posterior, ArviZ, emcee, MrBayes and BEAST name them. */
export const SAMPLER_NAME =
  /^(?:lp__|\.?draw|\.iteration|log_?prob|lnprob|log_?post(?:erior)?|lnl|posterior)$/i;
