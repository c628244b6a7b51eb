import { once } from '../numerics/once';
import { bicPenalty, type Candidate, strongest } from './candidate';
import { leavesOnlyNoise } from './counting/residual-screen';
import { endingAt } from './curve';
import { fullAutoregression } from './gaussian/autoregressions';
import type { Correlogram } from './gaussian/burg';
import { correlogram } from './gaussian/correlogram';
import { movingAverageReach } from './gaussian/cut-off';
import { sufficientFirstOrder } from './gaussian/first-order';
import { linearCurve } from './gaussian/linear-curve';
import { describeModel } from './gaussian/linear-model';
import { type LinearFit, selectLinear } from './gaussian/select-linear';
import type { Scores } from './scores';
import { chainCandidates } from './states/chain';
import { hiddenCandidate } from './states/hidden';
import { smoothMarkovCandidate } from './states/smooth-markov';

/** Many models are tried, so one must beat independence by this much. With few rows Whittle's likelihood flatters. */
const evidenceNeeded = (n: number): number => 2 + (60 / n) ** 2;
/** A sampler forgets exponentially as a rule, but at several speeds at once, which a short run makes look like a power. */
const CHAIN_LONG_MEMORY_PRICE = 15;
/** Long memory is clear if it beats every short memory by this much. Skewed series with none reach about 3. */
const CLEAR_LONG_MEMORY = 4;
/** No linear model is expected to gain more than this multiple of what the best autoregression gains, and this much more. */
const MOST_GAIN = { factor: 2, more: 20 };
/** With fewer classes than this, a chain on them says all that a smooth density could. */
const SMOOTH_CLASSES = 4;
/** A first guess of the share of a regime that survives a row stays within these. */
const PERSISTENCE = { least: 0.5, most: 0.9999 };

type LinearChoice = LinearFit & { clearLongMemory?: boolean };

function bestLinear(correlations: Correlogram, chains: boolean): LinearChoice {
  const { short, long } = selectLinear(correlations);
  const evidence = long.evidence - (chains ? CHAIN_LONG_MEMORY_PRICE : 0);
  const clearLongMemory = long.model.d > 0 && evidence > short.evidence + CLEAR_LONG_MEMORY;
  return strongest<LinearChoice>([short, { ...long, evidence, clearLongMemory }]);
}

/** The likeliest Gaussian linear model of some scores, which `of` names. */
function linearCandidate(
  correlations: Correlogram,
  of: string,
  n: number,
  chains: boolean,
): Candidate & LinearChoice {
  const choice: LinearChoice = sufficientFirstOrder(correlations) ?? bestLinear(correlations, chains);
  const { model } = choice;
  return {
    ...choice,
    description: `${describeModel(model)} of ${of}`,
    longMemory: model.d > 0,
    curve: once(() => endingAt(linearCurve(model, n), movingAverageReach(model, correlations))),
  };
}

function linearModelMayBeat(evidence: number, correlations: Correlogram): boolean {
  const gain = -0.5 * correlations.n * Math.log(fullAutoregression(correlations).unexplained);
  return MOST_GAIN.factor * gain + MOST_GAIN.more - bicPenalty(1, correlations.n) > evidence;
}

/** The share of the early correlations that survives a row. */
function persistenceOf({ correlations }: Correlogram): number {
  let sum = 0;
  for (let lag = 1; lag < correlations.length && correlations[lag] > 0; lag++) sum += correlations[lag];
  const survives = sum > 0 ? 1 - correlations[1] / sum : 0;
  return Math.max(PERSISTENCE.least, Math.min(PERSISTENCE.most, survives));
}

export interface Candidates {
  /** Those that beat independence, the likeliest first. */
  likely: Candidate[];
  /** Of the levels, whether it does or not. */
  linear: Candidate & LinearChoice;
  /** That model, or else independence, explains all that a cheap screen can see. */
  settled: boolean;
  /** Fits the smooth Markov and hidden models too, and gives `likely` anew. */
  withCostlyModels(): Candidate[];
}

/** Fits the models from the cheapest on, and skips or gives up each that cannot beat those before. */
export function candidatesFor(
  { coded, level, magnitude }: Scores,
  chains: boolean,
  progress: () => void,
): Candidates {
  const { n, discrete, shares } = coded;
  const levels = correlogram(level);
  const magnitudes = correlogram(magnitude);
  progress();
  const linear = linearCandidate(levels, 'the levels', n, chains);
  const all: Candidate[] = [linear];
  const rival = (): number => Math.max(0, strongest(all).evidence);
  const addStates = (candidate: Candidate): void => {
    all.push({ ...candidate, curve: once(candidate.curve), ofSeparateValues: discrete });
  };
  const likely = (): Candidate[] =>
    all.filter(({ evidence }) => evidence > evidenceNeeded(n)).sort((a, b) => b.evidence - a.evidence);

  if (linearModelMayBeat(rival(), magnitudes))
    all.push(linearCandidate(magnitudes, 'the magnitudes', n, chains));
  if (discrete) chainCandidates(coded).forEach(addStates);
  const leader = likely().at(0);
  const settled =
    !coded.unordered &&
    (!leader || leader === linear) &&
    leavesOnlyNoise(coded, leader ? linear.model : null);
  progress();
  const withCostlyModels = (): Candidate[] => {
    if (shares.length >= SMOOTH_CLASSES) addStates(smoothMarkovCandidate(coded, rival()));
    const persistence = { level: persistenceOf(levels), magnitude: persistenceOf(magnitudes) };
    if (shares.length > 1) addStates(hiddenCandidate(coded, persistence, rival()));
    return likely();
  };
  return { likely: likely(), linear, settled, withCostlyModels };
}
