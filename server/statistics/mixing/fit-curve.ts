import type { Series } from '../series/series';
import { type Candidate, strongest } from './candidate';
import { type Curve, endingAt, highestOf, nextLag, zeroCurve } from './curve';
import type { Correlogram } from './gaussian/burg';
import { correlogram } from './gaussian/correlogram';
import { linearCurve } from './gaussian/linear-curve';
import { describeModel } from './gaussian/linear-model';
import { type LinearFit, movingAverageReach, selectLinear } from './gaussian/select-linear';
import { curveThrough } from './lag-bounds';
import { repeatsCurve, type Spells } from './repeats';
import { samplingNoise } from './sampling-noise';
import type { Scores } from './scores';
import { NO_SUPPORT, type Support } from './support';
import { chainCandidates } from './states/chain';
import { hiddenCandidate } from './states/hidden';
import { smoothMarkovCandidate } from './states/smooth-markov';
import { tableBounds, TABLE_ROWS } from './contingency-tables';
import { type CorrelationPeak, peakCurve, findCorrelationPeak } from './correlation-peak';

export interface FittedCurve {
  curve: Curve;
  /** What the curve rests on, the main account first. Empty when no dependence was found. */
  sources: string[];
  longMemory: boolean;
  support: Support;
  peak: CorrelationPeak | null;
  /** The linear model of the levels, which is all that autocorrelation can see. */
  linear: { d: number; curve: Curve };
}

/** Many accounts are tried, so the best must beat independence by this much. With few rows Whittle's likelihood flatters. */
const evidenceNeeded = (n: number): number => 2 + (60 / n) ** 2;
/** A second account raises the curve only where it lies this many standard errors, and this factor, above it. */
const OVERRULE = { evidence: 2, errors: 3, factor: 1.15 };

/** A sampler forgets exponentially as a rule, but at several speeds at once, which a short run makes look like a power. */
const CHAIN_LONG_MEMORY_PRICE = 15;

function linearCandidate(
  correlations: Correlogram,
  of: string,
  n: number,
  chains?: boolean,
): Candidate & LinearFit {
  const { short, long } = selectLinear(correlations);
  const { model, evidence } = strongest([
    short,
    { ...long, evidence: long.evidence - (chains ? CHAIN_LONG_MEMORY_PRICE : 0) },
  ]);
  let curve: Curve | undefined;
  return {
    model,
    description: `${describeModel(model)} of ${of}`,
    evidence,
    longMemory: model.d > 0,
    curve: () => (curve ??= endingAt(linearCurve(model, n), movingAverageReach(model, correlations))),
  };
}

/** The share of the early correlations that survives a row, as a first guess for regimes. */
function persistenceOf({ correlations }: Correlogram): number {
  let sum = 0;
  let lag = 1;
  for (; lag < correlations.length && correlations[lag] > 0; lag++) sum += correlations[lag];
  return lag > 1 ? Math.max(0.5, Math.min(0.9999, 1 - correlations[1] / sum)) : 0.5;
}

/** The far lag with the largest correlation, where a season would show. */
function farPeak({ correlations }: Correlogram): number {
  const size = (lag: number): number => Math.abs(correlations[lag]);
  return correlations.reduce((best, _, lag) => (lag > best && size(lag) > size(best) ? lag : best), 33);
}

/**
 * Fits several kinds of model to the scores and takes the β curve of the likeliest. Dependence that it
 * leaves out, whether in the correlations or in plain tables of past against future, then raises the curve.
 */
export function fitCurve(series: Series, scores: Scores, spells: Spells, progress: () => void): FittedCurve {
  const { coded } = scores;
  const { n } = coded;
  const levels = correlogram(scores.level);
  const magnitudes = correlogram(scores.magnitude);
  progress();
  const linear = linearCandidate(levels, 'the levels', n, series.chains);
  const volatility = linearCandidate(magnitudes, 'the magnitudes', n, series.chains);
  const candidates: Candidate[] = [linear, volatility];
  const rival = (): number => Math.max(0, strongest(candidates).evidence);
  if (coded.discrete) candidates.push(...chainCandidates(coded));
  if (coded.shares.length > 3) candidates.push(smoothMarkovCandidate(coded, rival()));
  progress();
  const persistence = { level: persistenceOf(levels), magnitude: persistenceOf(magnitudes) };
  if (coded.shares.length > 1) candidates.push(hiddenCandidate(coded, persistence, rival()));
  progress();

  const best = strongest(candidates);
  const found = best.evidence > evidenceNeeded(n);
  const fitted: FittedCurve = {
    curve: found ? best.curve() : zeroCurve,
    sources: found ? [best.description] : [],
    longMemory: found && Boolean(best.longMemory),
    support: NO_SUPPORT,
    peak: findCorrelationPeak(scores.level),
    linear: { d: linear.model.d, curve: linear.evidence > evidenceNeeded(n) ? linear.curve() : zeroCurve },
  };
  /** Tests whether a β at a lag is more than the curve so far can explain. */
  const exceeding = (rows: number): ((lag: number, beta: number, errors?: number) => boolean) => {
    const noise = samplingNoise(fitted.curve, rows);
    return (lag, beta, errors = OVERRULE.errors) => beta > OVERRULE.factor * noise.shifted(lag, errors);
  };
  const raise = (curve: Curve, description: string): void => {
    fitted.curve = highestOf([fitted.curve, curve]);
    fitted.sources.push(description);
  };
  const raiseIfAbove = (curve: Curve, description: string): boolean => {
    const exceeds = exceeding(levels.n);
    let lag = 1;
    while (lag < n / 8 && !exceeds(lag, curve.at(lag))) lag = nextLag(lag);
    if (lag < n / 8) raise(curve, description);
    return lag < n / 8;
  };
  for (const other of [linear, volatility]) {
    if (other === best || other.evidence <= evidenceNeeded(n) + OVERRULE.evidence) continue;
    if (raiseIfAbove(other.curve(), other.description) && other.longMemory) fitted.longMemory = true;
  }
  const { peak } = fitted;
  if (peak && peakCurve(peak).at(peak.lag) > 2 * fitted.curve.at(peak.lag))
    raise(peakCurve(peak), `a correlation peak at lag ${peak.lag}`);
  const repeats = coded.discrete ? null : repeatsCurve(spells, n, scores.tieChance);
  if (repeats) raiseIfAbove(repeats, 'the rate of exactly repeated values');
  const readings = tableBounds(coded, [farPeak(levels), farPeak(magnitudes)]);
  const exceeds = exceeding(Math.min(levels.n, TABLE_ROWS));
  // One reading at a far lag would hold up the whole curve, and there are many far lags for chance to pick from.
  const last = readings.findLastIndex(({ lag, beta }) =>
    exceeds(lag, beta, OVERRULE.errors + Math.max(0, Math.log(lag / 32)) / 2),
  );
  const kept = readings.filter(({ lag }, i) => last >= 0 && (i <= last || lag <= 2 * readings[last].lag));
  if (kept.length) raise(curveThrough(kept), 'tables of past against future');
  return fitted;
}
