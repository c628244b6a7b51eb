import type { Series } from '../series/series';
import type { Candidate } from './candidate';
import { linearCandidate, stateCandidates } from './candidates';
import { type CorrelationPeak, findCorrelationPeak, peakCurve } from './correlation-peak';
import { countDependence } from './counting/count-lags';
import { countedCurve } from './counting/counted-curve';
import { type Curve, highestOf, nextLag, zeroCurve } from './curve';
import { correlogram } from './gaussian/correlogram';
import { repeatsCurve, type Spells } from './repeats';
import { samplingNoise } from './sampling-noise';
import type { Scores } from './scores';
import { NO_SUPPORT, refute, type Support, supportFor } from './support';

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

type Account = Omit<Candidate, 'evidence'>;

/** Many models are tried, so one must beat independence by this much. With few rows Whittle's likelihood flatters. */
const evidenceNeeded = (n: number): number => 2 + (60 / n) ** 2;
/** Exact repeats raise the curve if they lie these standard errors and this factor above it. */
const OVERRULE = { errors: 3, factor: 1.15 };
/** Curves are compared up to this share of the rows. Beyond it neither rests on much. */
const COMPARED_SHARE = 1 / 8;
/** A far correlation peak counts if its β is this many times the curve's at that lag. */
const PEAK_FACTOR = 2;

const curveOf = (accounts: Account[]): Curve =>
  accounts.length ? highestOf(accounts.map((account) => account.curve())) : zeroCurve;

function liesAbove(curve: Curve, other: Curve, n: number): boolean {
  const noise = samplingNoise(other, n);
  for (let lag = 1; lag < COMPARED_SHARE * n; lag = nextLag(lag))
    if (curve.at(lag) > OVERRULE.factor * noise.shifted(lag, OVERRULE.errors)) return true;
  return false;
}

/**
 * Takes the β curve of the likeliest model that counting on held-out rows does not refute. Dependence that it
 * leaves out then raises the curve, whether a far peak, exact repeats or the counts show it.
 */
export function fitCurve(series: Series, scores: Scores, spells: Spells, progress: () => void): FittedCurve {
  const { coded } = scores;
  const { n } = coded;
  const correlations = { level: correlogram(scores.level), magnitude: correlogram(scores.magnitude) };
  progress();
  const linear = linearCandidate(correlations.level, 'the levels', n, series.chains);
  const volatility = linearCandidate(correlations.magnitude, 'the magnitudes', n, series.chains);
  const states = stateCandidates(coded, correlations, Math.max(linear.evidence, volatility.evidence));
  const likely = [linear, volatility, ...states]
    .filter(({ evidence }) => evidence > evidenceNeeded(n))
    .sort((a, b) => b.evidence - a.evidence);
  progress();
  const counted = countDependence(coded, likely.length ? likely[0].curve() : null);
  progress();

  // The features take the values to have an order, so they can miss what a model of separate states finds.
  const stands = (model: Candidate): boolean =>
    !counted || (coded.discrete && states.includes(model)) || !refute(counted, model);
  const best = likely.find(stands);
  const accounts: Account[] = best ? [best] : [];
  // A peak that recurs undimmed is a cycle, and a matter for the verdict.
  const addPeak = (peak: CorrelationPeak | null, of: string): void => {
    if (
      peak &&
      peak.survival < 1 &&
      peakCurve(peak).at(peak.lag) > PEAK_FACTOR * curveOf(accounts).at(peak.lag)
    )
      accounts.push({
        description: `the correlation of ${of} at lag ${peak.lag}`,
        curve: () => peakCurve(peak),
      });
  };
  const peak = findCorrelationPeak(scores.level);
  addPeak(peak, 'the levels');
  addPeak(findCorrelationPeak(scores.magnitude), 'the magnitudes');
  const repeats = coded.discrete ? null : repeatsCurve(spells, n, scores.tieChance);
  if (repeats && liesAbove(repeats, curveOf(accounts), correlations.level.n))
    accounts.push({ description: 'the rate of exactly repeated values', curve: () => repeats });

  const support = counted && supportFor(counted, curveOf(accounts));
  if (support?.missed)
    accounts.push({ description: 'counts on held-out rows', curve: () => countedCurve(support.counts) });
  return {
    curve: curveOf(accounts),
    sources: accounts.map(({ description }) => description),
    longMemory: accounts.some(({ longMemory }) => longMemory),
    support: support
      ? { ...support, refuted: best === likely[0] ? null : likely[0].description }
      : NO_SUPPORT,
    peak,
    linear: { d: linear.model.d, curve: likely.includes(linear) ? linear.curve() : zeroCurve },
  };
}
