import { once } from '../numerics/once';
import { type Candidate, strongest } from './candidate';
import type { Coded } from './coded';
import { endingAt } from './curve';
import type { Correlogram } from './gaussian/burg';
import { linearCurve } from './gaussian/linear-curve';
import { describeModel } from './gaussian/linear-model';
import { type LinearFit, movingAverageReach, selectLinear } from './gaussian/select-linear';
import { chainCandidates } from './states/chain';
import { hiddenCandidate } from './states/hidden';
import { smoothMarkovCandidate } from './states/smooth-markov';

/** A sampler forgets exponentially as a rule, but at several speeds at once, which a short run makes look like a power. */
const CHAIN_LONG_MEMORY_PRICE = 15;
/** With fewer classes than this, a chain on them says all that a smooth density could. */
const SMOOTH_CLASSES = 4;
/** A first guess of the share of a regime that survives a row stays within these. */
const PERSISTENCE = { least: 0.5, most: 0.9999 };

/** The likeliest Gaussian linear model of some scores, which `of` names. */
export function linearCandidate(
  correlations: Correlogram,
  of: string,
  n: number,
  chains = false,
): Candidate & LinearFit {
  const { short, long } = selectLinear(correlations);
  const { model, evidence } = strongest([
    short,
    { ...long, evidence: long.evidence - (chains ? CHAIN_LONG_MEMORY_PRICE : 0) },
  ]);
  return {
    model,
    description: `${describeModel(model)} of ${of}`,
    evidence,
    longMemory: model.d > 0,
    curve: once(() => endingAt(linearCurve(model, n), movingAverageReach(model, correlations))),
  };
}

/** The share of the early correlations that survives a row. */
function persistenceOf({ correlations }: Correlogram): number {
  let sum = 0;
  for (let lag = 1; lag < correlations.length && correlations[lag] > 0; lag++) sum += correlations[lag];
  const survives = sum > 0 ? 1 - correlations[1] / sum : 0;
  return Math.max(PERSISTENCE.least, Math.min(PERSISTENCE.most, survives));
}

/** The models of states, seen or hidden. Each gives up once it cannot beat `rivalEvidence` or the one before. */
export function stateCandidates(
  coded: Coded,
  correlations: Record<'level' | 'magnitude', Correlogram>,
  rivalEvidence: number,
): Candidate[] {
  const classes = coded.shares.length;
  const candidates = coded.discrete ? chainCandidates(coded) : [];
  const rival = (): number => Math.max(0, rivalEvidence, ...candidates.map(({ evidence }) => evidence));
  if (classes >= SMOOTH_CLASSES) candidates.push(smoothMarkovCandidate(coded, rival()));
  const persistence = {
    level: persistenceOf(correlations.level),
    magnitude: persistenceOf(correlations.magnitude),
  };
  if (classes > 1) candidates.push(hiddenCandidate(coded, persistence, rival()));
  return candidates.map((candidate) => ({ ...candidate, curve: once(candidate.curve) }));
}
