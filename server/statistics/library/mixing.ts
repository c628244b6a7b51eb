import { type Assessment, assess } from '../assessment/assess';
import { type BlockSizes, blockSizes } from '../assessment/block-sizes';
import { byLag, lagsToShow } from '../mixing/lags-to-show';
import type { Verdict } from '../mixing/verdict/diagnosis';
import { CALENDAR_LENGTHS } from '../structure/calendar';
import { explain } from '../structure/explain';
import { withFittedPeriod } from '../structure/main-period';
import type { StructureChoices } from '../structure/structure';
import { type StructureSummary, structureSummary } from '../structure/summary';
import { type DependenceOptions, settingsFrom } from './dependence';
import { checked, type SeriesInput } from './input';

export interface MixingOptions extends DependenceOptions {
  /** How far the curve is reported. It follows the memory of the data unless given. */
  maxLag?: number;
  /** Parts of the structure that are given rather than found, or false to look for none. */
  structure?: StructureChoices | false;
}

export interface MixingResult {
  /** Values that are present. */
  n: number;
  verdict: Verdict;
  /** Entry 0 is lag 1. Empty for a constant series. */
  beta: number[];
  /** The 90% band. */
  lower: number[];
  upper: number[];
  /** Rank-normalised bulk effective sample size. */
  ess: number | null;
  /** How many independent values would give a mean as precise. */
  essMean: number | null;
  rhat: number | null;
  /** Of a steady cycle, in rows. */
  period: number | null;
  /** How many rows it would take to tell, where these are too few. */
  rowsNeeded: number | null;
  /** Null where a number would mislead. */
  blocks: BlockSizes | null;
  /** What was found in the series. Everything above describes the series as given. */
  structure: StructureSummary;
  /** The same for what is left after `structure`, with its values; null where nothing needs removing. */
  remainder: (MixingResult & { values: Float64Array }) | null;
}

function checkedChoices(choices: StructureChoices): StructureChoices {
  for (const season of choices.seasons ?? [])
    if (!(season in CALENDAR_LENGTHS)) checked('A season', season as number, 2, 1e9);
  for (const row of choices.shifts ?? []) checked('A shift', row, 1, 1e9, 'whole');
  checked('burnIn', choices.burnIn ?? 0, 0, 1e9, 'whole');
  return choices;
}

/** How fast a series forgets its past: the verdict, the β curve and the block sizes. */
export function mixing(values: SeriesInput, options: MixingOptions = {}): MixingResult {
  const { delta, horizon, times, prepared } = settingsFrom(options);
  const maxLag = options.maxLag === undefined ? null : checked('maxLag', options.maxLag, 1, 100_000, 'whole');
  const series = prepared(values);
  const choices = options.structure === false ? null : checkedChoices(options.structure ?? {});

  const resultOf = (assessment: Assessment): MixingResult => {
    const { estimate, ess, essMean, rhat } = assessment;
    const { n, verdict, season, diagnosis } = estimate;
    return {
      n,
      verdict,
      ...byLag(estimate, maxLag ?? lagsToShow(estimate)),
      ess,
      essMean,
      rhat,
      period: season,
      rowsNeeded: 'rowsNeeded' in diagnosis ? Math.ceil(diagnosis.rowsNeeded) : null,
      blocks: blockSizes(assessment, delta, horizon),
      structure: structureSummary(null),
      remainder: null,
    };
  };
  const recorded = assess([series]);
  const explanation = choices && explain([series], recorded, { times, choices });
  return {
    ...resultOf(withFittedPeriod(recorded, series, times, explanation?.structure ?? null)),
    structure: structureSummary(explanation),
    remainder: explanation && {
      ...resultOf(
        withFittedPeriod(explanation.assessment, explanation.decompositions[0].remainder, times, null),
      ),
      values: explanation.decompositions[0].remainder.values,
    },
  };
}
