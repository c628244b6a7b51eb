import { type Assessment, assess } from '../assessment/assess';
import { DataError } from '../data-error';
import { burnInOf } from '../mixing/verdict/burn-in';
import { afterBurnIn } from '../preparation/transforms';
import { groupSpans, type Series } from '../series/series';
import { amended } from './amendments';
import { type Decomposition, decomposerOf } from './decompose';
import { mayHoldSeasonOrBurnIn } from './quick-look';
import { FEWEST_VALUES } from './splitter';
import {
  choosesAnything,
  NO_STRUCTURE,
  removesAnything,
  type Structure,
  type StructureChoices,
  unionOf,
} from './structure';
import { transientRows } from './transient';
import { hasSizes, helps, isUsable, memoryOf } from './usefulness';

interface ExplainOptions {
  /** Milliseconds since 1970 at each position, NaN in holes. */
  times?: Float64Array | null;
  choices?: StructureChoices;
}

/** What was removed, and the memory of what remains. */
export interface Explanation {
  structure: Structure;
  /** Of each column. */
  decompositions: Decomposition[];
  assessment: Assessment;
}

/** Among more columns, chance finds something in one, which is of no use while they forget in time as they are. */
const MANY_COLUMNS = 8;
/** A trend or a shift that mattered would make the memory longer than this, in rows and as a share of them. */
const QUICK = { rows: 100, share: 0.04 };

const startsFarOut = (series: Series): boolean =>
  groupSpans(series).some(({ start, end }) => transientRows(series.values.subarray(start, end)) > 0);

/** A sampler's draws are stationary or of no use, so a burn-in is all that may go. */
function withoutBurnIn(
  columns: Series[],
  recorded: Assessment,
  given: number | undefined,
  progress: () => void,
): Explanation | null {
  if (given !== undefined || (isUsable(recorded) && !columns.some(startsFarOut))) return null;
  const burnIn = Math.max(...columns.map(burnInOf));
  if (burnIn === 0) return null;
  const structure = { ...NO_STRUCTURE, burnIn };
  const remainders = columns.map((series) => ({ ...series, values: afterBurnIn(series, burnIn) }));
  const assessment = assess(remainders, progress);
  const decompositions = remainders.map((remainder) => ({ structure, splits: [], remainder }));
  return helps(assessment, recorded) ? { structure, decompositions, assessment } : null;
}

/** Whether the series as recorded leave a search nothing to gain. */
function needsNoSearch(columns: Series[], recorded: Assessment, times: Float64Array | null): boolean {
  const { verdict, n } = recorded.estimate;
  if (columns.length > MANY_COLUMNS && isUsable(recorded)) return true;
  const quick = verdict === 'mixing' && memoryOf(recorded) <= Math.min(QUICK.rows, QUICK.share * n);
  return quick && !columns.some((series) => mayHoldSeasonOrBurnIn(series, times));
}

/** The parts that the finder gives, with amendments if their remainder does not forget in time. */
function bestExplanation(
  columns: Series[],
  recorded: Assessment,
  { times = null, choices = {} }: ExplainOptions,
  progress: () => void,
): Explanation {
  const decomposers = columns.map((series) => decomposerOf(series, times));
  const attempt = (tried: StructureChoices, onlyForSizes = false): Explanation => {
    progress();
    const decompositions = decomposers.map((decompose) => decompose(tried));
    const structure = unionOf(decompositions.map((each) => each.structure));
    const remainders = decompositions.map(({ remainder }) => remainder);
    const assessment = removesAnything(structure) ? assess(remainders, progress, onlyForSizes) : recorded;
    return { structure, decompositions, assessment };
  };
  // The draws of a sampler are no random walk, and nor is a series that forgets as it stands.
  if (columns[0].chains) return attempt({ ...choices, trend: choices.trend ?? 'none' });
  const found = attempt(choices);
  const walks = found.structure.differenced || found.structure.wandering;
  const forgets = recorded.estimate.verdict === 'mixing' && isUsable(recorded);
  const first =
    walks && forgets && !choices.trend
      ? attempt({ ...choices, trend: 'none', shifts: choices.shifts ?? [] })
      : found;
  if (isUsable(first.assessment)) return first;
  const kind = { numeric: recorded.numeric, alone: columns.length === 1 && recorded.groups === 1 };
  return amended(first, choices, kind, (tried) => attempt(tried, true));
}

/**
 * Finds the structure, and checks against the estimate of β that removing it helps. Null where nothing needs removing.
 * `recorded` is the assessment of the columns as they are.
 */
export function explain(
  columns: Series[],
  recorded: Assessment,
  { times = null, choices = {} }: ExplainOptions,
  progress: () => void = () => {},
): Explanation | null {
  const chosen = choosesAnything({ ...choices, burnIn: undefined });
  const { verdict, diagnosis, n } = recorded.estimate;
  if (chosen && n < FEWEST_VALUES)
    throw new DataError(`Removing a part takes ${FEWEST_VALUES} values or more.`);
  if (verdict === 'constant') return null;
  if (!chosen) {
    if (verdict === 'independent' || ('cause' in diagnosis && diagnosis.cause === 'stuck')) return null;
    if (columns[0].chains) return withoutBurnIn(columns, recorded, choices.burnIn, progress);
    if (needsNoSearch(columns, recorded, times)) return null;
  }
  const best = bestExplanation(columns, recorded, { times, choices }, progress);
  if (!removesAnything(best.structure)) return null;
  const needless = hasSizes(recorded) && !helps(best.assessment, recorded);
  return needless && !chosen && best.structure.seasons.length === 0 ? null : best;
}
