import type { Series } from '../series/series';
import type { Candidate } from './candidate';
import { type Candidates, candidatesFor } from './candidates';
import { type CorrelationPeak, findCorrelationPeak, peakCurve } from './correlation-peak';
import { countDependence, type Counts } from './counting/count-lags';
import { type Curve, highestOf, nextLag, zeroCurve } from './curve';
import { repeatsCurve, type Spells } from './repeats';
import { samplingNoise } from './sampling-noise';
import type { Scores } from './scores';
import { deferredSupport, NO_SUPPORT, refute, type Support, supportFor } from './support';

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

/** What is known before the costly models and the counts. */
interface Findings {
  linear: Candidates['linear'];
  peak: CorrelationPeak | null;
  magnitudePeak: CorrelationPeak | null;
  repeats: Curve | null;
  n: number;
}

type Account = Omit<Candidate, 'evidence'>;

/** With less evidence than this a linear model may be a fluke of the search, so it is always put to the counts. */
const BEYOND_DOUBT = 30;
/** A second account raises the curve if it lies these standard errors and this factor above it. */
const OVERRULE = { errors: 3, factor: 1.15 };
/** Curves are compared up to this share of the rows. Beyond it neither rests on much. */
const COMPARED_SHARE = 1 / 8;
/** A far correlation peak counts if its β is this many times the curve's at that lag. */
const PEAK_FACTOR = 2;

const curveOf = (accounts: Account[]): Curve =>
  accounts.length ? highestOf(accounts.map((account) => account.curve())) : zeroCurve;

/** A peak beyond the reach of models and features, unless it recurs undimmed: a cycle is a matter for the verdict. */
function peakAbove(curve: Curve, peak: CorrelationPeak | null, of: string): Account[] {
  if (!peak || peak.survival === 1 || peakCurve(peak).at(peak.lag) <= PEAK_FACTOR * curve.at(peak.lag))
    return [];
  return [{ description: `the correlation of ${of} at lag ${peak.lag}`, curve: () => peakCurve(peak) }];
}

function liesAbove(curve: Curve, other: Curve, n: number): boolean {
  const noise = samplingNoise(other, n);
  for (let lag = 1; lag < COMPARED_SHARE * n; lag = nextLag(lag))
    if (curve.at(lag) > OVERRULE.factor * noise.shifted(lag, OVERRULE.errors)) return true;
  return false;
}

/**
 * Takes the β curve of the likeliest model that counting on held-out rows does not refute. Dependence that it
 * leaves out then raises the curve, whether long memory, a far peak, exact repeats or the counts show it.
 * `suffices` is shown the curve of the cheap models before any costly work, and can end the fit there.
 */
export function fitCurve(
  series: Series,
  scores: Scores,
  spells: Spells,
  progress: () => void,
  suffices: (cheap: FittedCurve) => boolean,
): FittedCurve {
  const { coded } = scores;
  const candidates = candidatesFor(scores, Boolean(series.chains), progress);
  const { linear, settled } = candidates;
  const findings = {
    linear,
    peak: findCorrelationPeak(scores.level),
    magnitudePeak: findCorrelationPeak(scores.magnitude),
    // The classes that models and features work on cannot see exact repeats.
    repeats: coded.discrete ? null : repeatsCurve(spells, coded.n, scores.tieChance),
    n: coded.n,
  };
  const cheap = combine(findings, candidates.likely, null);
  if (settled && candidates.likely.length === 0) return cheap;
  if (settled && linear.evidence > BEYOND_DOUBT)
    return { ...cheap, support: deferredSupport(coded, linear.curve()) };
  if (suffices(cheap)) return cheap;
  const likely = settled ? candidates.likely : candidates.withCostlyModels();
  progress();
  const counted = countDependence(coded, likely.at(0)?.curve() ?? null, settled);
  progress();
  return combine(findings, likely, counted);
}

function combine(
  { linear, peak, magnitudePeak, repeats, n }: Findings,
  likely: Candidate[],
  counted: Counts | null,
): FittedCurve {
  const stands = (model: Candidate): boolean => !counted || !refute(counted, model);
  const best = likely.find(stands);
  const accounts: Account[] = best ? [best] : [];
  const addIfAbove = (account: Account): void => {
    if (liesAbove(account.curve(), curveOf(accounts), n)) accounts.push(account);
  };
  // Neither a model of states nor a count can show a tail that falls like a power.
  if (linear.clearLongMemory && linear !== best && likely.includes(linear) && stands(linear))
    addIfAbove(linear);
  accounts.push(...peakAbove(curveOf(accounts), peak, 'the levels'));
  accounts.push(...peakAbove(curveOf(accounts), magnitudePeak, 'the magnitudes'));
  if (repeats) addIfAbove({ description: 'the rate of exactly repeated values', curve: () => repeats });

  const support = counted ? supportFor(counted, curveOf(accounts)) : NO_SUPPORT;
  if (support.missed) accounts.push({ description: 'counts on held-out rows', curve: () => support.counted });
  return {
    curve: curveOf(accounts),
    sources: accounts.map(({ description }) => description),
    longMemory: accounts.some(({ longMemory }) => longMemory),
    support: { ...support, refuted: best === likely.at(0) ? null : likely[0].description },
    peak,
    linear: { d: linear.model.d, curve: likely.includes(linear) ? linear.curve() : zeroCurve },
  };
}
