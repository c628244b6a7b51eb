import type { Series } from '../../series/series';
import { burnInRows } from './burn-in';
import { type Check, type Diagnosis, ifAbove, NOTHING_FOUND } from './diagnosis';
import { type Drift, SLIGHT_SHARE } from './drift';
import type { Evidence } from './evidence';
import { ROWS_FOR_A_CURVE, rowsNeeded } from './length-checks';
import type { Season } from './season';
import { FAINTEST_CYCLE } from './spectral-lines';

/** A counter moves at least this often, and in this share of its rows. Fewer steps one way are level shifts. */
const COUNTER_MOVES = { count: 10, share: 0.01 };
/** With this many each way a series is no counter, and the rest are not counted. */
const ENOUGH_MOVES = 250;
/** The share of the variance with which a cycle is the verdict, whatever else is there. */
const CYCLE_SHARE = {
  /** Beside a drift. A smaller cycle must be larger than the drift. */
  besideDrift: 0.25,
  /** Beside slow movements that are never forgotten. */
  besideWandering: 0.1,
  /** In too few rows for a curve, where chance makes cycles. */
  inFewRows: 0.6,
};
/** With this share of the variance in the batch means, slow movements dominate a series. */
const MOSTLY_SLOW = 0.5;
/** A drift with this share counts even where a stationary model does as well; with the larger one it is a trend. */
const DRIFT_SHARE = { notable: 0.3, trend: 0.8 };
/** A shift within this share of the series is the end of a burn-in. */
const EARLY = 0.25;
/** A cycle with less of the magnitudes' variance changes no advice. */
const SPREAD_CYCLE_SHARE = 0.05;
/** Times the forgettings that a series needs in any case. */
const ROOM_FOR_SPELLS = 2;

function movesOf({ values, runs }: Series): { rises: number; falls: number; enough: boolean } {
  let rises = 0;
  let falls = 0;
  for (const { start, end } of runs) {
    for (let t = start + 1; t < end; t++) {
      if (values[t] > values[t - 1]) rises++;
      else if (values[t] < values[t - 1]) falls++;
      if (rises >= ENOUGH_MOVES && falls >= ENOUGH_MOVES) return { rises, falls, enough: true };
    }
  }
  return { rises, falls, enough: false };
}

export const monotone: Check<Evidence> = ({ series, n }) => {
  if (series.levels) return null;
  const { rises, falls, enough } = movesOf(series);
  if (!enough && rises + falls < Math.max(COUNTER_MOVES.count, COUNTER_MOVES.share * n)) return null;
  const share = Math.max(rises, falls) / (rises + falls);
  const diagnosis: Diagnosis | null = share === 1 ? { verdict: 'nonstationary', cause: 'counter' } : null;
  return { statistic: share, threshold: 1, diagnosis };
};

/** A cycle that keeps its phase, or that the series is too short to see lose it. */
function lastingSeason({ season, persistence, n }: Evidence): Season | null {
  if (!season || season.drifts || !(season.steady || persistence.neverForgets)) return null;
  return n >= ROWS_FOR_A_CURVE || season.share > CYCLE_SHARE.inFewRows ? season : null;
}

const notableShare = (drift: Drift | null): number =>
  drift && (drift.decisive || drift.share > DRIFT_SHARE.notable) ? drift.share : 0;

export const cycle: Check<Evidence> = (evidence) => {
  const season = lastingSeason(evidence);
  if (!season) return NOTHING_FOUND;
  const { batches, drift, persistence } = evidence;
  const slowMovementsDominate =
    persistence.neverForgets && batches.variance > MOSTLY_SLOW && batches.rowsPerBatch > 1;
  const rivalShare = season.share > CYCLE_SHARE.besideDrift ? Infinity : notableShare(drift());
  const shareNeeded = Math.max(
    FAINTEST_CYCLE,
    Math.min(CYCLE_SHARE.besideDrift, rivalShare),
    slowMovementsDominate ? CYCLE_SHARE.besideWandering : 0,
  );
  const { period, share } = season;
  return ifAbove(share, shareNeeded, { verdict: 'periodic', period, share });
};

/** A cycle spoils the contest between a drift and memory, so beside one a drift is judged by its size. */
export const driftBesideCycle: Check<Evidence> = (evidence) => {
  const drift = evidence.drift();
  if (!drift || !lastingSeason(evidence)) return null;
  return drift.decisive || drift.share > DRIFT_SHARE.trend
    ? ifAbove(drift.share, DRIFT_SHARE.trend, { verdict: 'nonstationary', cause: 'trend' })
    : ifAbove(drift.share, DRIFT_SHARE.notable, {
        verdict: 'nonstationary',
        cause: 'wandering',
        rowsNeeded: rowsNeeded(evidence),
      });
};

function driftDiagnosis({ shape, row }: Drift, { batches }: Evidence): Diagnosis {
  if (shape === 'trend') return { verdict: 'nonstationary', cause: 'trend' };
  return row < EARLY * batches.means.length * batches.rowsPerBatch
    ? { verdict: 'nonstationary', cause: 'burn-in', row: Math.max(row, burnInRows(batches)) }
    : { verdict: 'nonstationary', cause: 'shift', row };
}

export const levelDrift: Check<Evidence> = (evidence) => {
  const { batches, persistence } = evidence;
  const drift = evidence.drift();
  if (!drift) return NOTHING_FOUND;
  // Where the level wanders anyway, a step that explains little of that is not the story.
  if (persistence.levelWanders && drift.share < DRIFT_SHARE.notable * batches.variance) return null;
  return ifAbove(drift.evidence, drift.evidenceNeeded, driftDiagnosis(drift, evidence));
};

export const spreadCycle: Check<Evidence> = ({ spread }) => {
  if (!spread) return null;
  if (!spread.season?.steady) return NOTHING_FOUND;
  const { period, share } = spread.season;
  return ifAbove(share, SPREAD_CYCLE_SHARE, { verdict: 'periodic', period, share });
};

/** A slight change passes for a calm or wild spell, unless the series has room for only a few such spells. */
export const spreadDrift: Check<Evidence> = ({ spread, persistence }) => {
  if (!spread) return null;
  const drift = spread.drift();
  const { count, needed } = persistence.forgettings;
  if (!drift || (drift.share < SLIGHT_SHARE && count >= ROOM_FOR_SPELLS * needed)) return NOTHING_FOUND;
  return ifAbove(drift.evidence, drift.evidenceNeeded, { verdict: 'nonstationary', cause: 'spread' });
};
