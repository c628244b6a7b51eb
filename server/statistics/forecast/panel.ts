import { range, sum } from 'd3-array';
import { type Candidate, candidatesFor } from './candidates';
import { type Common, type Share, trialsOn } from './one-series';
import { LOG, PLAIN, ROOT } from './scales';
import { shortlistOf } from './shortlist';
import type { Task } from './task';
import { type Model, sharedModels, type Subject } from './trial';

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

/** The mean weight of each member over the series, the heaviest first, with its fit to the first series. */
export function meanShares(bySeries: Share[][]): Share[] {
  const totals = new Map<Share['member'], Share>();
  for (const share of bySeries.flat()) {
    const { weight, ...first } = totals.get(share.member) ?? { ...share, weight: 0 };
    totals.set(share.member, { ...first, weight: weight + share.weight / bySeries.length });
  }
  return [...totals.values()].filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
}

/** Fits the shared models to the sample, and tries every candidate on the pilot series. One series needs neither. */
export function commonTo(sample: Subject[], pilot: Subject[], depths: number[], task: Task): Common {
  const withZeros = sum(sample, ({ lowest }) => Number(lowest === 0));
  const curved = task.log || withZeros <= SHARE_WITH_ZEROS * sample.length ? LOG : ROOT;
  const shared = new Map<Candidate, Model[]>();
  const candidates: Candidate[] = [];
  for (const candidate of candidatesFor(task, curved, sample.length > 1)) {
    task.progress?.();
    const models = candidate.shared ? sharedModels(candidate, sample, depths, task) : undefined;
    if (models) shared.set(candidate, models);
    if (models !== null) candidates.push(candidate);
  }
  const common = { task, scales: [PLAIN, curved], shared, candidates, shortlist: candidates };
  if (sample.length === 1) return common;
  const prior = shortlistOf(pilot.map((subject) => ({ subject, trials: trialsOn(subject, common) })));
  return { ...common, shortlist: candidates.filter((candidate) => prior.has(candidate)), prior };
}
