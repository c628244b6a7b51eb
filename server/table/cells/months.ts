/** English, French, German, Spanish, Italian, Portuguese and Dutch. A slash joins two spellings. */
const MONTH_NAMES = [
  'january february march april may june july august september october november december',
  'janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre décembre/decembre',
  'januar/jänner februar märz/mrz april mai juni juli august september oktober november dezember',
  'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre',
  'gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre',
  'janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro',
  'januari februari maart/mrt april mei juni juli augustus september oktober november december',
].flatMap((names) =>
  names.split(' ').flatMap((spellings, k) => spellings.split('/').map((name) => ({ name, month: k + 1 }))),
);

const SHORTEST_NAME = 3;

/** 1 to 12 for the name of a month, whole or cut short, and otherwise 0. */
export function monthNumber(word: string): number {
  if (word.length < SHORTEST_NAME) return 0;
  const start = word.toLowerCase().replace(/\.$/, '');
  const [first, ...others] = MONTH_NAMES.filter(({ name }) => name.startsWith(start));
  return first && others.every(({ month }) => month === first.month) ? first.month : 0;
}

/** Short names of months that are English words too. "Set 12" shows no column to be dates, but is read among them. */
export const DOUBTFUL_MONTH = /^(?:set|gen|out|mag|ago)$/i;

/** The number in "March", "M03", "W03" or "Q3"; 0 if there is none. */
export const calendarNumber = (label: string): number =>
  monthNumber(label) || Number(/^[MQW]0?(\d\d?)$/i.exec(label)?.[1] ?? 0);
