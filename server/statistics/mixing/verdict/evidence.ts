import { max } from 'd3-array';
import { splitRhat } from '../../chains/rhat';
import { type LongestSpell, longestSpell } from '../../chains/stuck';
import { once } from '../../numerics/once';
import type { Ranking } from '../../numerics/ranks';
import { extentOf } from '../../numerics/survey';
import { groupSpans, type Series } from '../../series/series';
import type { FittedCurve } from '../fit-curve';
import type { Scores } from '../scores';
import { type BatchMeans, batchMeansOf } from './batch-means';
import { type Drift, findDrift } from './drift';
import { type Persistence, persistenceOf } from './persistence';
import { type Season, seasonBeside, smoothSeason, swingsBack } from './season';

/** What is known of a series before any model is fitted. */
export interface Sample {
  series: Series;
  /** Values that are present. */
  n: number;
  /** Values that follow another in their group. */
  followers: number;
  /** The largest value less the smallest, in the series of a panel where that is most. */
  range: number;
  /** Null unless the groups are chains. */
  rhat: number | null;
}

export function sampleOf(series: Series, ranking: Ranking): Sample {
  const { values, chains } = series;
  const { order } = ranking;
  const n = order.length;
  const spans = groupSpans(series);
  const whole = { min: values[order[0]], max: values[order[n - 1]], count: n };
  const extents = (
    spans.length > 1 ? spans.map(({ start, end }) => extentOf(values.subarray(start, end))) : [whole]
  ).filter(({ count }) => count > 0);
  const pooled = chains || extents.length === n;
  const range = max(pooled ? [whole] : extents, (each) => each.max - each.min)!;
  const rhat = chains && range > 0 ? splitRhat(series, ranking) : null;
  return { series, n, followers: n - extents.length, range, rhat };
}

/** All that the checks read. */
export interface Evidence extends Sample {
  scores: Scores;
  fitted: FittedCurve;
  dependent: boolean;
  batches: BatchMeans;
  season: Season | null;
  /** It costs two searches for a model, which a strong cycle makes needless. */
  drift(): Drift | null;
  persistence: Persistence;
  /** Outside samplers, it is looked for only where some spell outlasts the usual limit. */
  longestSpell: LongestSpell | null;
  /** Of the magnitudes. Null unless they are of chains, or long calm and wild spells call for a look. */
  spread: { batches: BatchMeans; season: Season | null; drift(): Drift | null } | null;
}

/** Gives the evidence under any fitted curve. What does not depend on the curve is gathered once. */
export function evidenceGatherer(sample: Sample, scores: Scores): (fitted: FittedCurve) => Evidence {
  const { chains } = sample.series;
  const groups = groupSpans(sample.series);
  const batches = batchMeansOf(scores.level, groups);
  const smooth = smoothSeason(scores.level, batches);
  const drift = once(() => findDrift(batches));
  const spell = once(() => longestSpell(sample.series));
  const spread = once(() => {
    const magnitudes = batchMeansOf(scores.magnitude, groups);
    const season = chains ? null : smoothSeason(scores.magnitude, magnitudes);
    return { batches: magnitudes, season, drift: once(() => findDrift(magnitudes)) };
  });

  return (fitted) => {
    const dependent = fitted.sources.length > 0;
    const season = seasonBeside(smooth, fitted.peak);
    const oscillates = dependent && (!season || season.drifts === true) && swingsBack(batches);
    const persistence = persistenceOf(scores, fitted, groups.length, oscillates);
    const longSpells = dependent && (persistence.spellsOutlast || fitted.longMemory);
    const spreadMatters = (chains || (longSpells && !persistence.levelWanders)) && !scores.coded.discrete;
    return {
      ...sample,
      scores,
      fitted,
      dependent,
      batches,
      season,
      drift,
      persistence,
      longestSpell: !scores.fewValues && (chains || persistence.spellsOutlast) ? spell() : null,
      spread: spreadMatters ? spread() : null,
    };
  };
}
