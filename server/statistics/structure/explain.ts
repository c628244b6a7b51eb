import { type Assessment, assess } from '../assessment/assess';
import { blockSizes } from '../assessment/block-sizes';
import { burnInOf } from '../mixing/verdict/burn-in';
import { afterBurnIn } from '../preparation/transforms';
import type { Series } from '../series/series';
import { choosesAnything, type DecomposeOptions, type Decomposition, decompose } from './decompose';
import { NO_STRUCTURE, removesAnything, type Structure, type StructureChoices, unionOf } from './structure';

/** What was removed, and the memory of what remains. */
export interface Explanation {
  structure: Structure;
  /** Of each column. */
  decompositions: Decomposition[];
  assessment: Assessment;
}

/** A memory of up to this share of the rows leaves enough of them to work with. */
const USABLE_SHARE = 0.1;
/** A trend, a shift or a further part is removed only if that shortens the memory by this factor. */
const WORTHWHILE = 1.5;
const MOST_AMENDMENTS = 2;

/** The thinning interval; Infinity where none applies. */
function memoryOf(assessment: Assessment): number {
  const { verdict, diagnosis, sources } = assessment.estimate;
  const settled =
    verdict === 'constant' ||
    ('cause' in diagnosis && diagnosis.cause === 'few-rows' && sources.length === 0);
  return settled ? 1 : (blockSizes(assessment, 0.05, 0)?.thinning ?? Infinity);
}

export const hasSizes = (assessment: Assessment): boolean => memoryOf(assessment) < Infinity;

const isUsable = (assessment: Assessment): boolean =>
  memoryOf(assessment) <= Math.max(1, USABLE_SHARE * assessment.estimate.n);

export const helps = (after: Assessment, before: Assessment): boolean =>
  WORTHWHILE * memoryOf(after) < memoryOf(before);

/** What the verdict on a remainder says is still in it. */
function amendmentFor(
  { estimate: { diagnosis } }: Assessment,
  structure: Structure,
): StructureChoices | null {
  if (diagnosis.verdict === 'periodic') return { suspected: [diagnosis.period] };
  if (diagnosis.verdict !== 'nonstationary') return null;
  if (diagnosis.cause === 'spread') return { spread: 'trend' };
  if (structure.differenced) return null;
  return { trend: diagnosis.cause === 'wandering' || diagnosis.cause === 'counter' ? 'walk' : 'smooth' };
}

/** A sampler's draws are stationary or of no use, so a burn-in is all that may go. */
function withoutBurnIn(
  columns: Series[],
  recorded: Assessment,
  given: number | undefined,
  progress: () => void,
): Explanation | null {
  if (given !== undefined || isUsable(recorded)) return null;
  const burnIn = Math.max(...columns.map(burnInOf));
  if (burnIn === 0) return null;
  const structure = { ...NO_STRUCTURE, burnIn };
  const remainders = columns.map((series) => ({ ...series, values: afterBurnIn(series, burnIn) }));
  const assessment = assess(remainders, progress);
  const decompositions = remainders.map((remainder) => ({ structure, splits: [], groups: [], remainder }));
  return helps(assessment, recorded) ? { structure, decompositions, assessment } : null;
}

/**
 * Finds the structure, and checks against the estimate of β that removing it helps. Null where nothing needs removing.
 * `recorded` is the assessment of the columns as they are.
 */
export function explain(
  columns: Series[],
  recorded: Assessment,
  { times, choices = {} }: DecomposeOptions,
  progress: () => void = () => {},
): Explanation | null {
  const chosen = choosesAnything({ ...choices, burnIn: undefined });
  const { verdict } = recorded.estimate;
  if (verdict === 'constant' || (verdict === 'independent' && !chosen)) return null;
  if (columns[0].chains && !chosen) return withoutBurnIn(columns, recorded, choices.burnIn, progress);

  const attempt = (tried: StructureChoices): Explanation => {
    progress();
    const decompositions = columns.map((series) => decompose(series, { times, choices: tried }));
    const structure = unionOf(decompositions.map((each) => each.structure));
    const remainders = decompositions.map(({ remainder }) => remainder);
    return {
      structure,
      decompositions,
      assessment: removesAnything(structure) ? assess(remainders, progress) : recorded,
    };
  };
  // A series that forgets as it stands is no random walk, and the draws of a sampler never are.
  let current: StructureChoices = columns[0].chains ? { trend: 'none', ...choices } : choices;
  let best = attempt(current);
  if (best.structure.differenced && !current.trend && verdict === 'mixing' && isUsable(recorded)) {
    current = { ...current, trend: 'none' };
    best = attempt(current);
  }
  for (let round = 0; round < MOST_AMENDMENTS && !isUsable(best.assessment); round++) {
    const amendment = amendmentFor(best.assessment, best.structure);
    if (
      !amendment ||
      Object.keys(amendment).some((part) => current[part as keyof StructureChoices] !== undefined)
    )
      break;
    const amended = attempt({ ...current, ...amendment });
    if (!helps(amended.assessment, best.assessment)) break;
    current = { ...current, ...amendment };
    best = amended;
  }
  if (!removesAnything(best.structure)) return null;
  const needless = hasSizes(recorded) && !helps(best.assessment, recorded);
  return needless && !chosen && best.structure.seasons.length === 0 ? null : best;
}
