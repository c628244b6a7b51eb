import type { TimeStep } from '../../contract/reports/inspect';
import { formatNumber, formatPercent, listed, plural } from '../../contract/reports/wording';
import type { CalendarName, Season, Structure } from '../../statistics/structure/structure';
import type { Answer } from './answer';
import type { Measurement } from './measurement';
import { summaryOf } from './sentences';

const CYCLE_WORDS: Record<CalendarName, string> = {
  hour: 'an hourly',
  day: 'a daily',
  week: 'a weekly',
  month: 'a monthly',
  year: 'a yearly',
};
/** A panel may have as many seasons as series. */
const MOST_NAMED = 4;

export function seasonName({ calendar, period }: Season): string {
  return calendar === 'month' ? 'turn of the month' : (calendar ?? `${formatNumber(period, 4)} rows`);
}

/** "a daily cycle", "cycles of 24 and 175 rows". */
function seasonPhrases(seasons: Season[], where = ''): string[] {
  const named = seasons.flatMap(({ calendar }) =>
    calendar && calendar !== 'month' ? [`${CYCLE_WORDS[calendar]} cycle`] : [],
  );
  const periods = seasons.flatMap(({ calendar, period }) => (calendar ? [] : [formatNumber(period, 4)]));
  return [
    ...named,
    periods.length > 0 &&
      `${periods.length > 1 ? 'cycles' : 'a cycle'} of ${listed(periods, MOST_NAMED)} rows`,
    seasons.some(({ calendar }) => calendar === 'month') && 'the turn of the month',
  ].flatMap((phrase) => (phrase ? [phrase + where] : []));
}

function meanPhrases({ trend, wandering, seasons, shifts }: Structure): string[] {
  return [
    ...(trend ? [wandering ? 'a slowly wandering level' : 'a trend'] : []),
    ...(shifts.length ? [shifts.length > 1 ? `${shifts.length} level shifts` : 'a level shift'] : []),
    ...seasonPhrases(seasons.filter(({ inLevel }) => inLevel)),
  ];
}

function otherPhrases({ burnIn, seasons, spreadTrend }: Structure): string[] {
  return [
    ...(burnIn ? [`a burn-in of ${plural(burnIn, 'row')}`] : []),
    ...seasonPhrases(
      seasons.filter(({ inLevel }) => !inLevel),
      ' in the spread',
    ),
    ...(spreadTrend ? ['a trend in the spread'] : []),
  ];
}

/** The phrases may hold an "and" of their own. */
function joined(phrases: string[]): string {
  const inner = phrases.slice(0, -1).some((phrase) => phrase.includes(' and '));
  return inner
    ? `${phrases.slice(0, -1).join(', ')}, and ${phrases.at(-1)}`
    : listed(phrases, phrases.length);
}

export function removedPhrase(structure: Structure): string {
  return joined([
    ...(structure.differenced ? ['a random walk'] : []),
    ...meanPhrases(structure),
    ...otherPhrases(structure),
  ]);
}

const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** What was taken from the mean is the story. The rest is named only where there is nothing else. */
function removalSentence(structure: Structure, explained: number | null): string {
  const ofMean = meanPhrases(structure);
  if (structure.differenced) {
    if (ofMean.length === 0)
      return `It moves like a random walk, so this is about its ${structure.log ? 'log returns' : 'changes'}.`;
    return `Its level does not settle, so this is about its ${structure.log ? 'relative ' : ''}changes, less ${joined(ofMean)}.`;
  }
  const parts = ofMean.length ? ofMean : otherPhrases(structure);
  const several = parts.length > 1 || /^\d|^cycles/.test(parts[0]);
  const subject = capitalised(joined(parts));
  if (explained === null || ofMean.length === 0) return `${subject} ${several ? 'were' : 'was'} removed.`;
  const share = explained > 0.9995 ? 'nearly all' : formatPercent(explained);
  return `${subject} explain${several ? '' : 's'} ${share} of ${structure.log ? 'its logs' : 'it'}.`;
}

function remainderSentence(measurement: Measurement, step: TimeStep | null): string {
  const { verdict } = measurement.estimate;
  if (verdict === 'constant') return 'Nothing remains but the error of the fit.';
  const own = summaryOf(measurement, step);
  const lowered = own[0].toLowerCase() + own.slice(1);
  // The remainder's effective size says nothing about the mean of the series, so only the first sentence is kept.
  if (lowered.startsWith('forgets')) return `What remains ${lowered.split(/(?<=\.) /)[0]}`;
  if (verdict === 'independent') return 'No dependence was found in what remains.';
  return /^(?:periodic|not stationary|too short)/.test(lowered)
    ? `What remains is ${lowered}`
    : `In what remains, ${lowered}`;
}

/** What was removed and how fast the rest forgets, or the series' own summary where nothing was. */
export function answerSentence({ measurement, structure, summary }: Answer, step: TimeStep | null): string {
  if (!structure) return summaryOf(measurement, step);
  return `${removalSentence(structure, summary.explained)} ${remainderSentence(measurement, step)}`;
}

/** It names the parts only if the answer's sentence left some out. */
export function sizesCaveat(structure: Structure): string {
  const unnamed =
    otherPhrases(structure).length > 0 && (structure.differenced || meanPhrases(structure).length > 0);
  const parts = unnamed ? removedPhrase(structure) : 'what was removed';
  return `These sizes hold for a model that accounts for ${parts}.`;
}
