import { range, sum } from 'd3-array';
import { type Dense, denseOf } from '../../numerics/matrix';
import { type Candidate, bicPenalty, strongest } from '../candidate';
import { type Coded, excerpt, midQuantiles } from '../coded';
import { type HiddenModel, withForwardBackward } from './forward-backward';
import { hiddenCurve } from './hidden-curve';
import { type Basis, basisOf, fitLogLinear, orthonormalPolynomials, type Term } from './log-linear';
import { stationaryLaw } from './state-curve';

/** The hot loops have room for six. */
const MAX_STATES = 5;
/** A fit starts on the fewest of these rows, and goes on to more while it may still win. */
const STAGE_ROWS = [2 ** 12, 2 ** 15, 2 ** 17];
/** Each stage makes as many iterations as fit into `rows` rows in all, within these limits. */
const ITERATIONS = { least: 2, most: 40, rows: 2 ** 18 };
/** Of the regimes' log-odds. Degree 2 tells level and spread; more rows can afford shape, and categories need it. */
const DEGREE = { short: 2, shortBelow: 3000, long: 4, unordered: 8 };
/** A fit has settled once an iteration gains less log-likelihood than this, or than this share of its evidence. */
const SETTLED = { gain: 0.02, share: 1e-4 };
/** A fit is given up if it would still lose after this many more iterations as good as the last. */
const STEPS_TO_COME = 25;
/**
 * Another state is tried only if those so far have this share of the rival's evidence. Regimes of spread can gain
 * three times what two do, once the stillest and the wildest spells each have their own.
 */
const WORTH_A_STATE = { level: 0.6, magnitude: 0.3 };
/** A likelihood from an excerpt is noisy, so screening on one is lenient by this multiple of its root: about three standard errors. */
const SCREENING_SLACK = 4;
/** Added to each count of moves, so that no regime is a trap. */
const PRIOR_MOVES = 1e-3;

/** Regimes start out as ranges of the level or of the magnitude. */
type Contrast = 'level' | 'magnitude';

interface HiddenFit {
  model: HiddenModel;
  /** The log-odds of the regimes given the score, a polynomial. */
  terms: Term[];
  evidence: number;
}

function startingModel(coded: Coded, states: number, contrast: Contrast, persistence: number): HiddenModel {
  const { shares } = coded;
  const law = new Float64Array(states);
  const ratios = new Float64Array(shares.length * states);
  midQuantiles(coded).forEach((quantile, code) => {
    const position = contrast === 'level' ? quantile : Math.abs(2 * quantile - 1) ** 2;
    const closeness = law.map((_, s) => Math.exp(-3 * (position - s / (states - 1)) ** 2));
    const total = sum(closeness);
    closeness.forEach((value, s) => {
      ratios[code * states + s] = value / total;
      law[s] += (shares[code] * value) / total;
    });
  });
  return {
    law,
    ratios: ratios.map((p, cell) => p / law[cell % states]),
    transition: Float64Array.from({ length: states * states }, (_, cell) => {
      const stays = cell % (states + 1) === 0;
      return (stays ? persistence : 0) + (1 - persistence) * law[cell % states];
    }),
  };
}

/** From the expected moves, and each code's law over the states. */
function modelOf(moves: Float64Array, laws: Dense, shares: Float64Array): HiddenModel {
  const states = laws.columns;
  const leaving = new Float64Array(states);
  const ratios = new Float64Array(shares.length * states);
  for (let s = 0; s < states; s++) {
    for (let next = 0; next < states; next++) leaving[s] += moves[s * states + next] + PRIOR_MOVES;
    let visits = 1e-12;
    for (let code = 0; code < shares.length; code++) visits += shares[code] * laws.entries[code * states + s];
    for (let code = 0; code < shares.length; code++)
      ratios[code * states + s] = (laws.entries[code * states + s] + 1e-12) / visits;
  }
  const transition = denseOf(states, states, (i, j) => (moves[i * states + j] + PRIOR_MOVES) / leaving[i]);
  return { law: stationaryLaw(transition), transition: transition.entries, ratios };
}

/** Baum–Welch on `rows`, with evidence scaled to the whole series. It gives up once `target` is out of reach. */
function improve(
  start: HiddenModel,
  startTerms: Term[] | null,
  rowBasis: Basis,
  whole: Coded,
  rows: Coded,
  target: number,
): HiddenFit {
  const states = start.law.length;
  const { shares, n } = whole;
  const columnBasis = Array.from({ length: states - 1 }, (_, b) =>
    start.law.map((_, s) => Number(s === b + 1)),
  );
  const design = { rowBasis, columnBasis: basisOf(columnBasis), base: start.law.map(() => 1 / states) };
  const price = bicPenalty((states - 1) * (states + rowBasis.size - 2), n);

  let model = start;
  let terms =
    startTerms ??
    range(rowBasis.size).flatMap((row) => columnBasis.map((_, column) => ({ row, column, weight: 0 })));
  let best: HiddenFit = { model, terms, evidence: -Infinity };
  const iterations = Math.max(ITERATIONS.least, Math.min(ITERATIONS.most, ITERATIONS.rows / rows.n));
  return withForwardBackward(rows, states, (posteriorOf) => {
    for (let iteration = 0; iteration < iterations; iteration++) {
      const { gain, moves, emissions } = posteriorOf(model);
      const evidence = (gain * n) / rows.n - price;
      const improvement = evidence - best.evidence;
      if (improvement > 0) best = { model, terms, evidence };
      const settled = improvement < Math.max(SETTLED.gain * (n / rows.n), SETTLED.share * evidence);
      if (iteration > 1 && (settled || !(evidence + STEPS_TO_COME * improvement > target))) break;

      const counts = { rows: shares.length, columns: states, entries: emissions };
      const odds = fitLogLinear({ counts, ...design }, terms, iteration ? 1 : 3);
      terms = odds.terms;
      model = modelOf(moves, odds.probabilities, shares);
    }
    return best;
  });
}

/**
 * A hidden Markov model: regimes that differ in level, spread or shape. `persistence` is a first guess of how
 * much of a regime survives a row. Fits that cannot catch up with `rivalEvidence` are dropped early.
 */
export function hiddenCandidate(
  coded: Coded,
  persistence: Record<Contrast, number>,
  rivalEvidence: number,
): Candidate {
  const stages = STAGE_ROWS.map((rows) => excerpt(coded, rows)).filter(
    (rows, i, all) => i === 0 || rows.n > all[i - 1].n,
  );
  const degree = coded.unordered
    ? DEGREE.unordered
    : coded.n < DEGREE.shortBelow
      ? DEGREE.short
      : DEGREE.long;
  const rowBasis = basisOf(orthonormalPolynomials(coded.centres, coded.shares, degree));
  const many = stages[stages.length - 1];
  const fit = (states: number, contrast: Contrast, target: number): HiddenFit & { contrast: Contrast } => {
    let fitted: HiddenFit | undefined;
    for (const rows of stages) {
      const scale = coded.n / rows.n;
      const slack =
        rows === many ? 0 : SCREENING_SLACK * Math.sqrt(Math.max(rivalEvidence, 0) * scale) + scale;
      const start = fitted?.model ?? startingModel(coded, states, contrast, persistence[contrast]);
      fitted = improve(start, fitted?.terms ?? null, rowBasis, coded, rows, target - slack);
      if (fitted.evidence < target - slack) return { ...fitted, evidence: fitted.evidence - slack, contrast };
    }
    return { ...fitted!, contrast };
  };

  const level = fit(2, 'level', rivalEvidence);
  let best = strongest([level, fit(2, 'magnitude', Math.max(rivalEvidence, level.evidence))]);
  for (
    let states = 3;
    states <= MAX_STATES && best.evidence > WORTH_A_STATE[best.contrast] * rivalEvidence;
    states++
  ) {
    const larger = fit(states, best.contrast, Math.max(rivalEvidence, best.evidence));
    if (!(larger.evidence > best.evidence)) break;
    best = larger;
  }

  const { model, evidence } = best;
  return {
    description: `a model of ${model.law.length} hidden regimes`,
    evidence,
    curve: () =>
      withForwardBackward(many, model.law.length, (posteriorOf, passes) => {
        posteriorOf(model);
        return hiddenCurve(model, passes, coded.n);
      }),
  };
}
