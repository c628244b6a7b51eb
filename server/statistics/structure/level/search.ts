import { DataError } from '../../data-error';
import { meanSquare, sampleOf } from '../arrays';
import type { Cycle } from '../seasons/cycle';
import type { StructureChoices } from '../structure';
import { type Account, fitAccount, type LevelProblem } from './account';
import type { Batches } from './cosines';
import { likeliestStep, rowOfStep } from './shifts';
import { type LevelKind, shapesFor } from './spectra';
import { powerTerm, shiftTerm, type Term, waveTerm } from './terms';

export interface LevelOptions extends Pick<StructureChoices, 'trend' | 'shifts'> {
  /** Cycles of the calendar that repeat only a few times. */
  slowCycles: Cycle[];
  /** Those cycles are given rather than tested. */
  imposeCycles: boolean;
  /** Nothing else speaks against stationarity, so a long memory is a fair rival. */
  mayBeStationary: boolean;
  /** False for a series that keeps coming back to the same few values. */
  mayWalk?: boolean;
}

/** More shifts than this are regimes that come and go, which is memory. */
const MOST_SHIFTS = 8;
/** Further shifts are tried after one that does not pay, since a level that leaves and returns needs two. */
const PATIENCE = 2;
const SLOW_HARMONICS = 3;
/** The log-likelihood by which fixed terms or a trend must beat a random walk, which can mimic any of them. */
const MARGIN_OVER_WALK = 4.5;

const highest = (accounts: (Account | null)[]): Account | null =>
  accounts.reduce((best, each) => (each && (!best || each.score > best.score) ? each : best), null);

/** A walk with less of the variance of the changes is lost in them: differences would show the noise and nothing else. */
const FAINT_WALK = 0.08;

function walkShare(values: Float64Array, { spectrum }: Account, { width, means }: Batches): number {
  const stepVariance = (spectrum.variances[0] * (Math.PI / means.length) ** 2) / width;
  return stepVariance / meanSquare(sampleOf(values.map((value, t) => value - values[t - 1])));
}

const isShift = (term: Term): boolean => term.kind === 'shift';

/** The best account of the level, by a stepwise search over terms under each kind of spectrum. */
export function searchLevel(
  values: Float64Array,
  problem: LevelProblem,
  options: LevelOptions,
): { account: Account; wandering: boolean } {
  const { batches } = problem;
  const { trend, slowCycles, imposeCycles } = options;
  const shapes = shapesFor(batches);
  const ofKind = (...kinds: LevelKind[]): typeof shapes => shapes.filter(({ kind }) => kinds.includes(kind));
  const settledShapes = ofKind('steady', 'smooth');
  const walkShapes = ofKind('walk');
  const waves = slowCycles.flatMap((cycle) =>
    Array.from({ length: SLOW_HARMONICS }, (_, k) => waveTerm(cycle, k + 1, batches)),
  );
  const given = [
    ...(options.shifts ?? []).map((row) => shiftTerm(row, batches)),
    ...(imposeCycles ? waves : []),
  ];
  const [line, parabola] = [1, 2].map((degree) => powerTerm(degree, batches));
  const optional = [line, ...(imposeCycles ? [] : waves)];
  // A harmonic means nothing without the one before it.
  const coherent = (terms: Term[]): boolean =>
    terms.every(
      (term) => term.kind !== 'wave' || term.order === 1 || terms.includes(waves[waves.indexOf(term) - 1]),
    );

  const tried: Account[] = [];
  const fit = (terms: Term[]): Account | null => {
    const fits = [settledShapes, walkShapes].flatMap((each) => fitAccount(problem, terms, each) ?? []);
    tried.push(...fits);
    return highest(fits);
  };
  /** Puts in or takes out each term in turn, and keeps what pays. */
  const toggled = (from: Account, terms: Term[]): Account =>
    terms.reduce((best, term) => {
      const other = best.terms.includes(term)
        ? best.terms.filter((each) => each !== term)
        : [...best.terms, term];
      return coherent(other) ? highest([best, fit(other)])! : best;
    }, from);

  const plain = fit(given);
  if (!plain)
    throw new DataError('The level cannot be fitted: its parts cannot be told apart in these rows.');
  let current = toggled(plain, optional);
  let best = current;
  for (let added = 0, failures = 0; !options.shifts && added <= MOST_SHIFTS && failures < PATIENCE; added++) {
    const batch = likeliestStep(current, batches);
    if (batch === null) break;
    const shift = shiftTerm(rowOfStep(values, batch, batches.width), batches);
    const shifted = fit([...current.terms, shift]);
    if (!shifted) break;
    current = toggled(shifted, optional);
    failures = current.score > best.score ? 0 : failures + 1;
    best = highest([best, current])!;
  }
  if (!options.shifts) best = toggled(best, best.terms.filter(isShift));
  // A curve needs fewer cosines once its parabola is taken out.
  if (best.spectrum.shape.kind === 'smooth')
    best = highest([best, fit([...new Set([...best.terms, line, parabola])])])!;

  const switching = !options.shifts && best.terms.filter(isShift).length > MOST_SHIFTS;
  const accounts = tried.filter(({ terms }) => !switching || !terms.some(isShift));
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
