import { groupSpans, type Run, type Series } from '../../series/series';
import { type Curve, firstLagWhere } from '../curve';
import type { FittedCurve } from '../fit-curve';
import type { Scores } from '../scores';
import { burnInRows, findDrift, SLIGHT_SHARE } from './drift';
import { type Outline, outlineOf } from './outline';
import { findSeason, type Season } from './season';

export type Diagnosis =
  | { verdict: 'independent' | 'mixing' | 'slow' | 'constant' }
  | { verdict: 'periodic'; period: number; share: number }
  | { verdict: 'too-short'; cause: 'few-rows' | 'few-events' | 'long-memory'; rowsNeeded: number }
  | { verdict: 'nonstationary'; cause: 'counter' | 'trend' | 'spread' | 'chains' }
  | { verdict: 'nonstationary'; cause: 'shift' | 'burn-in'; row: number }
  | { verdict: 'nonstationary'; cause: 'wandering'; rowsNeeded: number };

export type Verdict = Diagnosis['verdict'];

/** With fewer rows a lag-1 correlation of 0.25 usually goes unseen, so finding nothing means nothing. */
export const ROWS_FOR_INDEPENDENCE = 200;
const ROWS_FOR_A_CURVE = 100;
const EVENTS_NEEDED = 15;
/** A random walk seems to forget about 5 times in any sample, and over 25 times in under 1% (Dickey and Fuller). */
const FORGETTINGS = { needed: 25, withinGroup: 15, ofSpread: 6, comfortable: 50 };
/** With less β than this between neighbouring levels, it is not the level that wanders. */
const FAINT_LEVEL = 0.2;

/** The rows over which β falls by a factor e, once it is small enough to fall exponentially. */
function forgettingTime(curve: Curve, limit: number): number {
  const from = Math.min(0.1, curve.at(1) / 2);
  const lagAt = (beta: number): number => firstLagWhere((lag) => curve.at(lag) <= beta, 4 * limit);
  return Math.max(lagAt(from / Math.E) - lagAt(from), lagAt(from / Math.E) / 4);
}

function onlyMovesOneWay({ values, runs, levels }: Series, n: number): boolean {
  let rises = 0;
  let falls = 0;
  for (const { start, end } of runs) {
    for (let t = start + 1; t < end && !(rises && falls); t++) {
      if (values[t] > values[t - 1]) rises++;
      else if (values[t] < values[t - 1]) falls++;
    }
  }
  return !levels && !(rises && falls) && rises + falls >= Math.max(10, n / 100);
}

const NOTABLE_SPREAD = 0.05;

/** A season in the spread, or a lasting change of it. A slight change passes for a spell, unless that would never end. */
function spreadDiagnosis({ magnitude }: Scores, groups: Run[], neverForgets: boolean): Diagnosis | null {
  const outline = outlineOf(magnitude, groups);
  const season = findSeason(magnitude, outline, null);
  if (season?.steady && season.share > NOTABLE_SPREAD) return { verdict: 'periodic', ...season };
  const drift = findDrift(outline);
  return drift?.decisive && (neverForgets || drift.share >= SLIGHT_SHARE)
    ? { verdict: 'nonstationary', cause: 'spread' }
    : null;
}

/** Decides whether the fitted curve means anything, and if not, why. */
export function diagnose(
  series: Series,
  scores: Scores,
  fitted: FittedCurve,
  outline: Outline,
  season: Season | null,
): Diagnosis {
  const { n, shares } = scores.coded;
  if (onlyMovesOneWay(series, n)) return { verdict: 'nonstationary', cause: 'counter' };
  const events = n * (1 - Math.max(...shares));
  if (n >= ROWS_FOR_A_CURVE && events < EVENTS_NEEDED) {
    return {
      verdict: 'too-short',
      cause: 'few-events',
      rowsNeeded: (2 * n * EVENTS_NEEDED) / Math.max(1, events),
    };
  }

  const groups = groupSpans(series);
  const drift = findDrift(outline);
  const dependent = fitted.sources.length > 0;

  const groupRows = scores.withinGroups ? n / groups.length : Infinity;
  const outlasts = (time: number): boolean =>
    n < FORGETTINGS.needed * time || groupRows < FORGETTINGS.withinGroup * time;
  // A model on a few dozen classes cannot move as slowly as a long walk does, so the linear one is asked too.
  const levelTime = dependent && fitted.linear.d === 0 ? forgettingTime(fitted.linear.curve, n) : 0;
  const time = dependent ? Math.max(forgettingTime(fitted.curve, n), levelTime) : 0;
  const levelWanders = fitted.linear.d > 0.48 || outlasts(levelTime);
  const faintLevel = fitted.linear.curve.at(1) < FAINT_LEVEL;
  // Calm and wild spells cannot wander off as a level can, so fewer of them will do.
  const onlySpread = faintLevel && !levelWanders && !scores.coded.discrete;
  const spellsOutlast = outlasts(time) || fitted.linear.d > 0.48;
  const neverForgets = fitted.longMemory
    ? levelWanders
    : onlySpread
      ? Math.min(n, groupRows) < FORGETTINGS.ofSpread * time
      : spellsOutlast;
  const rowsNeeded = Math.max(ROWS_FOR_INDEPENDENCE, FORGETTINGS.comfortable * time);

  if (season && (season.steady || neverForgets) && (n >= ROWS_FOR_A_CURVE || season.share > 0.6)) {
    const slowShare = drift && (drift.decisive || drift.share > 0.3) ? drift.share : 0;
    const outshone = neverForgets && season.share < 0.1 && outline.variance > 0.5 && outline.rowsPerCell > 1;
    if (season.share > Math.min(0.25, slowShare) && !outshone)
      return { verdict: 'periodic', period: season.period, share: season.share };
    if (slowShare > 0.8) return { verdict: 'nonstationary', cause: 'trend' };
    if (slowShare > 0 && !drift?.decisive)
      return { verdict: 'nonstationary', cause: 'wandering', rowsNeeded };
  }
  // Where the level wanders anyway, a step that explains little of that is not the story.
  if (drift?.decisive && !(levelWanders && drift.share < 0.3 * outline.variance)) {
    if (drift.shape === 'trend') return { verdict: 'nonstationary', cause: 'trend' };
    const early = drift.row < 0.25 * outline.means.length * outline.rowsPerCell;
    const row = early ? Math.max(drift.row, burnInRows(outline)) : drift.row;
    return { verdict: 'nonstationary', cause: early ? 'burn-in' : 'shift', row };
  }
  const spreadMayDrift =
    dependent && !scores.coded.discrete && !levelWanders && (spellsOutlast || fitted.longMemory);
  const ofSpread = spreadMayDrift && spreadDiagnosis(scores, groups, neverForgets);
  if (ofSpread) return ofSpread;

  if (n < (dependent ? ROWS_FOR_A_CURVE : ROWS_FOR_INDEPENDENCE))
    return { verdict: 'too-short', cause: 'few-rows', rowsNeeded };
  if (neverForgets) {
    // A sampler that sticks is slow too, but its level comes back.
    const sticks = !levelWanders && !outlasts(2 * levelTime);
    return shares.length <= 8 || faintLevel || sticks
      ? { verdict: 'too-short', cause: 'long-memory', rowsNeeded }
      : { verdict: 'nonstationary', cause: 'wandering', rowsNeeded };
  }
  return { verdict: !dependent ? 'independent' : fitted.longMemory ? 'slow' : 'mixing' };
}
