import { exponentialMeans, lessEarlier, trailingMeans } from './smoothers';

/** Read at the origin if the period is 1, and otherwise at the latest known position in phase with the target. */
export interface Summary {
  values: Float64Array;
  period: number;
  /** A level counts from the base forecast; a change counts as it is. */
  isLevel: boolean;
}

/** The weight of the latest value in the mean that is the base forecast. */
const BASE_RATE = 0.4;
/** The weights of the latest value in the other means: of the level, of each cycle, and of the departures from a cycle. */
const RATES = {
  level: [1, 0.15, 0.05, 0.015, 0.003],
  shortestCycle: [1, 0.1],
  longerCycle: [1, 0.3],
  departure: 0.25,
};

/** The first is the base forecast, which the regression corrects. */
export function summariesOf(values: Float64Array, periods: number[]): Summary[] {
  const level = (means: Float64Array, period = 1): Summary => ({ values: means, period, isLevel: true });
  const change = (changes: Float64Array): Summary => ({ values: changes, period: 1, isLevel: false });
  const [shortest] = periods;
  if (!shortest) {
    const changes = lessEarlier(values, values, 1);
    return [
      ...[BASE_RATE, ...RATES.level].map((rate) => level(exponentialMeans(values, rate))),
      change(changes),
    ];
  }
  const profiles = periods.flatMap((period) =>
    (period === shortest ? [BASE_RATE, ...RATES.shortestCycle] : RATES.longerCycle).map((rate) =>
      level(exponentialMeans(values, rate, period), period),
    ),
  );
  const departures = profiles.flatMap((profile) => {
    const latest = lessEarlier(values, profile.values, profile.period);
    return [latest, exponentialMeans(latest, RATES.departure), trailingMeans(latest, shortest)].map(change);
  });
  const cycleMeans = trailingMeans(values, shortest);
  return [...profiles, ...departures, level(values), level(cycleMeans)];
}
