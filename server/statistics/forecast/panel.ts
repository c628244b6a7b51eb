import { groups, range, sum } from 'd3-array';
import { candidatesFor } from './candidates';
import { type Common, type Share, trialsOn } from './one-series';
import { LOG, PLAIN, ROOT } from './scales';
import { shortlistOf } from './shortlist';
import type { Subject } from './subject';
import type { Task } from './task';
import { sharedModels } from './trial';

/** How much of a panel each choice that holds for all its series is made on. */
export const SAMPLES = {
  cycles: { rows: 6000, series: 24 },
  sharedModels: { rows: 12_000, series: 300 },
  pilot: { rows: 10_000, series: 40 },
};
const FEWEST_SAMPLED = 4;
/** Where more of the series than this touch zero, roots take the place of logs. */
const SHARE_WITH_ZEROS = 0.25;

/** Evenly spread among the series, which have about `length` rows each. */
export function sampleOf<T>(items: T[], size: { rows: number; series: number }, length: number): T[] {
  const count = Math.min(items.length, size.series, Math.max(FEWEST_SAMPLED, Math.round(size.rows / length)));
  return range(count).map((k) => items[Math.floor(((k + 0.5) * items.length) / count)]);
}

/** The mean weight of each member over the series, the heaviest first, with its fit to the first series that uses it. */
export function meanShares(bySeries: Share[][]): Share[] {
  const used = bySeries.flat().filter(({ weight }) => weight > 0);
  return groups(used, ({ member }) => member)
    .map(([, shares]) => ({ ...shares[0], weight: sum(shares, ({ weight }) => weight) / bySeries.length }))
    .sort((a, b) => b.weight - a.weight);
}

/** Fits the shared models to the sample, and tries every candidate on the pilot series. One series needs neither. */
export function commonTo(sample: Subject[], pilot: Subject[], depths: number[], task: Task): Common {
  const withZeros = sum(sample, ({ lowest }) => Number(lowest === 0));
  const curved = task.log || withZeros <= SHARE_WITH_ZEROS * sample.length ? LOG : ROOT;
  const candidates = candidatesFor(task, curved, sample.length > 1);
  const shared = new Map(
    candidates.filter((each) => each.shared).map((each) => [each, sharedModels(each, sample, depths, task)]),
  );
  const common = { task, scales: [PLAIN, curved], shared, candidates, shortlist: candidates };
  if (sample.length === 1) return common;
  const prior = shortlistOf(pilot.map((subject) => ({ subject, trials: trialsOn(subject, common) })));
  return { ...common, shortlist: candidates.filter((candidate) => prior.has(candidate)), prior };
}
