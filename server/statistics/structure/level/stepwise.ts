import { DataError } from '../../data-error';
import { type Account, fitAccount, highest, type LevelProblem } from './account';
import { likeliestStep, rowOfStep } from './shifts';
import type { Shape } from './shapes';
import { shiftTerm, type Term } from './terms';

export interface Candidates {
  /** In every account. */
  given: Term[];
  line: Term;
  parabola: Term;
  /** The harmonics of each slow cycle, in order. */
  waves: Term[];
  searchShifts: boolean;
}

/** More shifts than this are regimes that come and go, which is memory. */
const MOST_SHIFTS = 8;
/** Further shifts are tried after one that does not pay, since a level that leaves and returns needs two. */
const PATIENCE = 2;

const shiftsOf = ({ terms }: Account): Term[] => terms.filter(({ kind }) => kind === 'shift');

/** Every account that a stepwise search over the terms meets, under each family of shapes. */
export function stepwiseAccounts(
  values: Float64Array,
  problem: LevelProblem,
  families: Shape[][],
  candidates: Candidates,
): Account[] {
  const { batches } = problem;
  const { given, line, parabola, waves, searchShifts } = candidates;
  const tried: Account[] = [];
  const fit = (terms: Term[]): Account | null => {
    const fits = families.flatMap((shapes) => fitAccount(problem, terms, shapes) ?? []);
    tried.push(...fits);
    return highest(fits);
  };
  // A harmonic means nothing without the one before it.
  const coherent = (terms: Term[]): boolean =>
    waves.every(
      (wave, k) =>
        !terms.includes(wave) || (wave.kind === 'wave' && wave.order === 1) || terms.includes(waves[k - 1]),
    );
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
  let current = toggled(plain, [line, ...waves]);
  let best = current;
  for (let added = 0, failures = 0; searchShifts && added <= MOST_SHIFTS && failures < PATIENCE; added++) {
    const batch = likeliestStep(current, batches);
    const shifted =
      batch === null
        ? null
        : fit([...current.terms, shiftTerm(rowOfStep(values, batch, batches.width), batches)]);
    if (!shifted) break;
    current = toggled(shifted, [line, ...waves]);
    failures = current.score > best.score ? 0 : failures + 1;
    best = highest([best, current])!;
  }
  if (searchShifts) best = toggled(best, shiftsOf(best));
  // A curve needs fewer cosines once its parabola is taken out.
  if (best.spectrum.shape.kind === 'smooth') fit([...new Set([...best.terms, line, parabola])]);
  const switching = searchShifts && shiftsOf(best).length > MOST_SHIFTS;
  return switching ? tried.filter((account) => shiftsOf(account).length === 0) : tried;
}
