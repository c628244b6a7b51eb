import { groupSpans, type Series } from '../../series/series';
import type { FittedCurve } from '../fit-curve';
import type { Scores } from '../scores';
import { type BatchMeans, batchMeansOf } from './batch-means';
import { type Drift, findDrift } from './drift';
import { type Persistence, persistenceOf } from './persistence';
import { findSeason, type Season } from './season';

/** What is known of a series before any model is fitted. */
export interface Sample {
  series: Series;
  /** Values that are present. */
  n: number;
  /** The largest value less the smallest. */
  range: number;
  /** Null unless the groups are chains. */
  rhat: number | null;
}

/** All that the checks read. */
export interface Evidence extends Sample {
  scores: Scores;
  fitted: FittedCurve;
  dependent: boolean;
  batches: BatchMeans;
  season: Season | null;
  drift: Drift | null;
  persistence: Persistence;
  /** Of the magnitudes. Null unless long calm and wild spells call for a look. */
  spread: { season: Season | null; drift: Drift | null } | null;
}

export function gatherEvidence(sample: Sample, scores: Scores, fitted: FittedCurve): Evidence {
  const groups = groupSpans(sample.series);
  const batches = batchMeansOf(scores.level, groups);
  const dependent = fitted.sources.length > 0;
  const persistence = persistenceOf(scores, fitted, groups.length);
  const longSpells = dependent && (persistence.spellsOutlast || fitted.longMemory);
  const magnitudes =
    longSpells && !scores.coded.discrete && !persistence.levelWanders
      ? batchMeansOf(scores.magnitude, groups)
      : null;
  return {
    ...sample,
    scores,
    fitted,
    dependent,
    batches,
    season: findSeason(scores.level, batches, fitted.peak),
    drift: findDrift(batches),
    persistence,
    spread: magnitudes && {
      season: findSeason(scores.magnitude, magnitudes, null),
      drift: findDrift(magnitudes),
    },
  };
}
