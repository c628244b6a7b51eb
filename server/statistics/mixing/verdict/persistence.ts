import { type Curve, firstLagWhere } from '../curve';
import type { FittedCurve } from '../fit-curve';
import type { Scores } from '../scores';

/** How many forgetting times some rows hold, and how many they must. */
interface Forgettings {
  count: number;
  needed: number;
}

/** How the memory of a series compares with its length. */
export interface Persistence {
  /** The longest forgetting time of any model, in rows. */
  time: number;
  /** Of the memory that matters: the level's under long memory, otherwise the longest. */
  forgettings: Forgettings;
  /** Those are too few, or the level has a unit root. */
  neverForgets: boolean;
  /** The level itself does not come back often enough. */
  levelWanders: boolean;
  /** The level surely does come back, or has little memory, so whatever lasts is something else. */
  levelReturns: boolean;
  /** Some kind of spell lasts too long for a stationary level to be told from a walk. */
  spellsOutlast: boolean;
}

/**
 * A random walk seems to forget about 5 times in any sample, and over 25 times in under 1% (Dickey and Fuller).
 * The groups of a panel must each beat the typical count, by a margin that shrinks as more of them are pooled.
 */
const FORGETTINGS_OF_LEVEL = { inAll: 25, typical: 6 };
/** Calm and wild spells, and oscillations, cannot wander off as a level can, so fewer of them will do. */
const FORGETTINGS_OF_BOUNDED = { inAll: 6, typical: 1 };
/** Fractional integration is stationary below d = 0.5, and a fit that reaches this has run into that bound. */
export const NONSTATIONARY_D = 0.48;
/** With less β than this between neighbouring levels, it is not the level that wanders. */
const FAINT_LEVEL = 0.2;
/** Below this, β is nearly proportional to a correlation, and so falls exponentially. */
const EXPONENTIAL_BELOW = 0.1;
/** β that stays high and then drops at once has still taken a while: about this many e-foldings. */
const FOLDINGS_TO_FADE = 4;

/** The rows over which β falls by a factor e. */
function forgettingTime(curve: Curve, n: number): number {
  const from = Math.min(EXPONENTIAL_BELOW, curve.at(1) / 2);
  const lagAt = (beta: number): number => firstLagWhere((lag) => curve.at(lag) <= beta, FOLDINGS_TO_FADE * n);
  const faded = lagAt(from / Math.E);
  return Math.max(faded - lagAt(from), faded / FOLDINGS_TO_FADE);
}

const tooFew = ({ count, needed }: Forgettings): boolean => count < needed;

export function persistenceOf(
  { coded, withinGroups }: Scores,
  fitted: FittedCurve,
  groups: number,
  oscillates: boolean,
): Persistence {
  const { n } = coded;
  const { linear } = fitted;
  const ofLevel = oscillates ? FORGETTINGS_OF_BOUNDED : FORGETTINGS_OF_LEVEL;
  const forgettingsOf = (time: number, needed = ofLevel): Forgettings => {
    const margin = (needed.inAll - needed.typical) / Math.sqrt(groups);
    const inGroup = { count: n / groups / time, needed: needed.typical + margin };
    return withinGroups && tooFew(inGroup) ? inGroup : { count: n / time, needed: needed.inAll };
  };
  const dependent = fitted.sources.length > 0;
  // A model on a few dozen classes cannot move as slowly as a long walk does, so the linear one is asked too.
  const levelTime = dependent && linear.d === 0 ? forgettingTime(linear.curve, n) : 0;
  const time = dependent ? Math.max(forgettingTime(fitted.curve, n), levelTime) : 0;
  const unitRoot = linear.d > NONSTATIONARY_D;
  const levelWanders = unitRoot || tooFew(forgettingsOf(levelTime));
  const faintLevel = linear.curve.at(1) < FAINT_LEVEL;
  const onlySpread = faintLevel && !levelWanders && !coded.discrete;
  const forgettings = fitted.longMemory
    ? forgettingsOf(levelTime)
    : forgettingsOf(time, onlySpread ? FORGETTINGS_OF_BOUNDED : ofLevel);
  return {
    time,
    forgettings,
    neverForgets: unitRoot || tooFew(forgettings),
    levelWanders,
    levelReturns: faintLevel || oscillates || !(unitRoot || tooFew(forgettingsOf(2 * levelTime))),
    spellsOutlast: unitRoot || tooFew(forgettingsOf(time)),
  };
}
