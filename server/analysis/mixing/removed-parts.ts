import { optionsForSteps } from '../../contract/options/preparation';
import type { RemovedPart } from '../../contract/reports/mixing';
import { formatCount, formatNumber, plural } from '../../contract/reports/wording';
import type { Step } from '../../statistics/preparation/steps';
import type { Season, Structure } from '../../statistics/structure/structure';
import { seasonName } from './structure-words';

/** Beyond this many, as in a panel, seasons or shifts are shown and switched off together. */
const MOST_SINGLY = 6;

const orNone = (items: string[]): string[] => (items.length ? items : ['none']);
const asOption = ({ calendar, period }: Season): string => calendar ?? String(Number(period.toPrecision(9)));

function seasonParts(seasons: Season[]): RemovedPart[] {
  if (seasons.length > MOST_SINGLY)
    return [
      {
        label: plural(seasons.length, 'season'),
        meaning: 'Each series has its own.',
        without: { seasons: ['none'] },
      },
    ];
  return seasons.map((season) => {
    const { period, changing, inLevel, inSpread } = season;
    const where = inLevel && inSpread ? 'level and the spread' : inLevel ? 'level' : 'spread';
    return {
      label: seasonName(season),
      meaning: `A ${changing ? 'slowly changing' : 'steady'} season of ${formatNumber(period, 5)} rows in the ${where}.`,
      without: { seasons: orNone(seasons.filter((other) => other !== season).map(asOption)) },
    };
  });
}

function shiftParts(shifts: number[], singly: boolean): RemovedPart[] {
  if (shifts.length > 0 && (!singly || shifts.length > MOST_SINGLY))
    return [
      {
        label: plural(shifts.length, 'shift'),
        meaning: 'Lasting changes of the level.',
        without: { shifts: ['none'] },
      },
    ];
  return shifts.map((row) => ({
    label: `shift at ${formatCount(row)}`,
    meaning: `The level changes for good after ${plural(row, 'row')}.`,
    without: { shifts: orNone(shifts.filter((other) => other !== row).map(String)) },
  }));
}

/** Each part that was removed, with the options that leave it in. */
export function removedParts(structure: Structure, steps: Step[], groups: number): RemovedPart[] {
  const { log, differenced, trend, seasons, shifts, burnIn, spreadTrend } = structure;
  const partIf = (
    shown: boolean,
    label: string,
    meaning: string,
    without: RemovedPart['without'],
  ): RemovedPart[] => (shown ? [{ label, meaning, without }] : []);
  return [
    ...partIf(
      burnIn > 0,
      'burn-in',
      `The first ${plural(burnIn, 'row')} are left out.`,
      optionsForSteps([{ kind: 'drop-burn-in', rows: 0 }, ...steps]),
    ),
    ...partIf(log, 'log', 'The parts are fitted to the logs, so they multiply.', { log: 'no' }),
    ...partIf(differenced, 'random walk', 'The remainder is made of the changes from row to row.', {
      trend: 'none',
    }),
    ...partIf(trend, 'trend', 'A smooth trend.', { trend: 'none' }),
    ...shiftParts(shifts, groups === 1),
    ...seasonParts(seasons),
    ...partIf(
      spreadTrend || seasons.some(({ inSpread }) => inSpread),
      'spread',
      `The remainder is divided by its spread, which follows ${spreadTrend ? 'a trend' : 'the seasons'}.`,
      { spread: 'none' },
    ),
  ];
}
