import { range } from 'd3-array';
import { meanSquare } from '../../series/arithmetic';
import { strideFor } from '../sample';
import type { Cycle } from '../seasons/cycle';
import type { StructureChoices } from '../structure';
import { type Account, fitAccount, highest, type LevelProblem } from './account';
import type { Batches } from './cosines';
import { type LevelKind, shapesFor } from './shapes';
import { type Candidates, stepwiseAccounts } from './stepwise';
import { powerTerm, shiftTerm, waveTerm } from './terms';

export interface LevelOptions extends Pick<StructureChoices, 'trend' | 'shifts'> {
  /** Cycles of the calendar that repeat only a few times. */
  slowCycles?: Cycle[];
  /** Those cycles are given rather than tested. */
  imposeCycles?: boolean;
  /** Nothing else speaks against stationarity, so a long memory is a fair rival. */
  mayBeStationary?: boolean;
  /** False for a series that keeps coming back to the same few values. */
  mayWalk?: boolean;
}

const SLOW_HARMONICS = 3;
/** The log-likelihood by which fixed terms or a trend must beat a random walk, which can mimic any of them. */
const MARGIN_OVER_WALK = 4.5;

/** A walk with less of the variance of the changes is lost in them: differences would show the noise and nothing else. */
const FAINT_WALK = 0.08;

function walkShare(values: Float64Array, { spectrum }: Account, { width, means }: Batches): number {
  const stepVariance = (spectrum.variances[0] * (Math.PI / means.length) ** 2) / width;
  const stride = strideFor(values.length);
  const changes = range(stride, values.length, stride).map((t) => values[t] - values[t - 1]);
  return stepVariance / meanSquare(new Float64Array(changes));
}

function candidatesFor(
  batches: Batches,
  { slowCycles = [], imposeCycles, shifts }: LevelOptions,
): Candidates {
  const waves = slowCycles.flatMap((cycle) =>
    Array.from({ length: SLOW_HARMONICS }, (_, k) => waveTerm(cycle, k + 1, batches)),
  );
  return {
    given: [...(shifts ?? []).map((row) => shiftTerm(row, batches)), ...(imposeCycles ? waves : [])],
    line: powerTerm(1, batches),
    parabola: powerTerm(2, batches),
    waves: imposeCycles ? [] : waves,
    searchShifts: shifts === undefined,
  };
}

/** Chooses between the best account in which the level settles and the best in which it walks. */
export function searchLevel(
  values: Float64Array,
  problem: LevelProblem,
  options: LevelOptions,
): { account: Account; wandering: boolean } {
  const { batches } = problem;
  const { trend } = options;
  const shapes = shapesFor(batches);
  const ofKind = (...kinds: LevelKind[]): typeof shapes => shapes.filter(({ kind }) => kinds.includes(kind));
  const candidates = candidatesFor(batches, options);
  const { given, line } = candidates;
  const accounts = stepwiseAccounts(
    values,
    problem,
    [ofKind('steady', 'smooth'), ofKind('walk')],
    candidates,
  );
  const walk = highest(accounts.filter(({ spectrum }) => spectrum.shape.kind === 'walk'))!;
  const rival = options.mayBeStationary && !trend ? fitAccount(problem, given, ofKind('long-memory')) : null;
  const settled = highest([rival, ...accounts.filter(({ spectrum }) => spectrum.shape.kind !== 'walk')]);
  const removes =
    settled && (settled.spectrum.shape.kind === 'smooth' || settled.terms.length > given.length);
  const faint = walkShare(values, walk, batches) < FAINT_WALK;
  // A faint walk is removed as a trend is, so it is the one that has to earn its place.
  const margin = (removes ? MARGIN_OVER_WALK : 0) - (faint ? MARGIN_OVER_WALK : 0);
  const walks = !settled || (options.mayWalk !== false && settled.score <= walk.score + margin);
  const wandering = walks && faint && !trend;
  if (trend === 'smooth' || wandering) {
    // The shifts are those that stand out even against a walk, if that is what the level is.
    const terms = [...new Set([...(walks ? walk : settled).terms, line])];
    return {
      account:
        fitAccount(problem, terms, wandering ? ofKind('smooth', 'wandering') : ofKind('smooth')) ?? walk,
      wandering,
    };
  }
  return { account: walks || trend === 'walk' ? walk : settled, wandering };
}
