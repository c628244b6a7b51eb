import type { StuckSpell } from '../chains/stuck';
import { subpanelOf } from '../groups/common-factor';
import { type DatedSeries, isPanel } from '../series/panel';
import { type Ranking, rankingOf } from '../numerics/ranks';
import { groupSpans } from '../series/series';
import { type Band, bandAround } from './band';
import { type Curve, firstLagWhere, highestOf, zeroCurve } from './curve';
import { type Decay, fitDecay } from './decay';
import { fitCurve, type FittedCurve } from './fit-curve';
import { betaOfCorrelation } from './gaussian/total-variation';
import { heldValues, type Spells, spellsOf } from './repeats';
import { type Scores, scoresOf } from './scores';
import type { Support } from './support';
import { isBeyondAdvice, judge, type Judgement, judgeUnfitted } from './verdict/checks';
import type { Verdict } from './verdict/diagnosis';
import { type Evidence, evidenceGatherer, sampleOf } from './verdict/evidence';

interface Findings extends Judgement {
  n: number;
  curve: Curve;
  /** What the curve rests on, the main account first. Empty when no dependence was found. */
  sources: string[];
  support?: Support;
  /** The period of a steady cycle, also where a graver verdict takes precedence. */
  season: number | null;
  /** Dependence lasts at least twice as long as autocorrelation shows. */
  beyondCorrelation: boolean;
  withinGroups: boolean;
  /** Where a panel's series move together: how many the curve was fitted to, and the rows' worth that they hold. */
  subpanel?: { groups: number; rows: number };
  /** The longest spell of one value, if it is notable. */
  sticks?: StuckSpell;
  /** Null unless the groups are chains. */
  rhat: number | null;
}

export interface MixingEstimate extends Findings {
  verdict: Verdict;
  band: Band;
  decay: Decay | null;
}

export function assemble(findings: Findings): MixingEstimate {
  const { curve, diagnosis, n } = findings;
  const { verdict } = diagnosis;
  const band = bandAround(curve, Math.max(findings.subpanel?.rows ?? n, 1), findings.support);
  const kind = verdict === 'slow' ? 'polynomial' : verdict === 'mixing' ? 'exponential' : null;
  return { ...findings, verdict, band, decay: kind && fitDecay(curve, band.measuredLags, kind) };
}

/** The models all forget in the end. A steady cycle does not: whole periods apart, it leaves its share as a correlation. */
function withLastingCycle(findings: Findings): Findings {
  const { diagnosis, curve, sources } = findings;
  if (diagnosis.verdict !== 'periodic') return findings;
  const lasting = betaOfCorrelation(diagnosis.share);
  return {
    ...findings,
    curve: highestOf([curve, { at: () => lasting }]),
    sources: [...sources, 'the steady cycle'],
  };
}

/**
 * Where each value is held for several rows: the estimate for one row of each, with its lags stretched. A Markov model
 * of all rows would never let a spell end on time.
 */
function estimateHeld(
  series: DatedSeries,
  spells: Spells,
  { coded: { n }, tieChance }: Scores,
  progress: () => void,
): MixingEstimate | null {
  const held = heldValues(series, spells, n);
  if (!held) return null;
  const { hold } = held;
  const distinct = estimateMixing({ ...held.distinct, dates: undefined }, { progress });
  if (distinct.verdict !== 'independent' && distinct.verdict !== 'mixing') return null;
  const at = (lag: number): number =>
    Math.max((1 - lag / hold) * (1 - tieChance), distinct.curve.at(Math.ceil(lag / hold)));
  return assemble({
    ...distinct,
    n,
    diagnosis: { verdict: 'mixing' },
    checks: distinct.checks.filter(({ decisive }) => !decisive),
    curve: { at },
    sources: [...distinct.sources, `the holding of each value for ${hold} rows`],
    support: undefined,
  });
}

/** Memories are compared where β falls to this, which a few thousand rows can still measure. */
const FAINT_BETA = 0.02;

function findingsFrom(evidence: Evidence): Omit<Findings, 'withinGroups'> {
  const { n, rhat, fitted, season, longestSpell } = evidence;
  const { curve, sources, support, linear } = fitted;
  const { diagnosis, checks } = judge(evidence);
  const memoryOf = (each: Curve): number => firstLagWhere((lag) => each.at(lag) < FAINT_BETA, n);
  return {
    n,
    diagnosis,
    checks,
    curve,
    sources,
    support,
    season: diagnosis.verdict === 'periodic' ? diagnosis.period : season?.steady ? season.period : null,
    beyondCorrelation: memoryOf(curve) >= 2 * memoryOf(linear.curve),
    sticks: longestSpell && longestSpell.spell.rows > longestSpell.allowed ? longestSpell.spell : undefined,
    rhat,
  };
}

const NOTHING_FITTED = {
  curve: zeroCurve,
  sources: [],
  season: null,
  beyondCorrelation: false,
  withinGroups: false,
};

interface EstimateAids {
  /** Of the values, where the caller needs it too. */
  ranking?: Ranking;
  /** Called between steps, so that it can cancel by throwing. */
  progress?: () => void;
  /** The estimate is dropped unless it gives block sizes, so it may end as soon as it will not. */
  onlyForSizes?: boolean;
  /** Receives the scores, for an analysis of several columns together. */
  keepScores?: (scores: Scores) => void;
}

/** The default estimator: a verdict, and the β curve with its band. */
export function estimateMixing(series: DatedSeries, aids: EstimateAids = {}): MixingEstimate {
  const { ranking = rankingOf(series.values), progress = () => {} } = aids;
  const sample = sampleOf(series, ranking);
  const unfitted = judgeUnfitted(sample);
  if (unfitted) return assemble({ ...unfitted, ...NOTHING_FITTED, n: sample.n, rhat: sample.rhat });

  const scores = scoresOf(series, ranking);
  aids.keepScores?.(scores);
  progress();
  const spells = spellsOf(series);
  const held = estimateHeld(series, spells, scores, progress);
  if (held) return held;
  const subpanel =
    !series.chains && isPanel(series)
      ? subpanelOf(series, scores.level.values, scores.magnitude.values)
      : null;
  const kept = subpanel?.series ?? series;
  const keptScores = subpanel ? { ...scoresOf(kept), events: scores.events } : scores;
  const evidenceUnder = evidenceGatherer({ ...sample, series: kept }, keptScores);
  const suffices = (cheap: FittedCurve): boolean => isBeyondAdvice(evidenceUnder(cheap), aids.onlyForSizes);
  const fitted = fitCurve(kept, keptScores, subpanel ? spellsOf(kept) : spells, progress, suffices);
  progress();
  const findings = {
    ...findingsFrom(evidenceUnder(fitted)),
    withinGroups: scores.withinGroups,
    subpanel: subpanel
      ? { groups: groupSpans(kept).length, rows: keptScores.coded.n / subpanel.designEffect }
      : undefined,
  };
  return assemble(withLastingCycle(findings));
}
