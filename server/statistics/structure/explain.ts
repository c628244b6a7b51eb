import { type Assessment, assess } from '../assessment/assess';
import { blockSizes } from '../assessment/block-sizes';
import { burnInOf } from '../mixing/verdict/burn-in';
import { afterBurnIn } from '../preparation/transforms';
import { groupSpans, type Series } from '../series/series';
import { transientRows } from './burn-in';
import {
  choosesAnything,
  type DecomposeOptions,
  type Decomposition,
  decompose,
  showsSeasonOrBurnIn,
} from './decompose';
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
const MOST_AMENDMENTS = 3;
const MANY_COLUMNS = 8;
/** A trend or a shift that mattered would make the memory longer than this, in rows and as a share of them. */
const QUICK = { rows: 100, share: 0.04 };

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

/** What may still be in a remainder that does not forget in time, the likeliest first. */
function amendmentsFor({ assessment, structure }: Explanation): StructureChoices[] {
  const { diagnosis } = assessment.estimate;
  const cause = 'cause' in diagnosis ? diagnosis.cause : null;
  const { differenced, trend, wandering, seasons, shifts } = structure;
  // A long memory is an answer, as long as nothing else shows that the series is not stationary.
  const unsteady = trend || seasons.length + shifts.length > 0;
  const wanders = cause === 'wandering' || cause === 'counter';
  const drifts = cause === 'trend' || cause === 'shift' || cause === 'burn-in';
  const amendments: (StructureChoices | false)[] = [
    diagnosis.verdict === 'periodic' && { suspected: [diagnosis.period] },
    cause === 'spread' && { spread: 'trend' },
    !differenced && !trend && (drifts || unsteady) && { trend: 'smooth' },
    !differenced && wanders && { trend: 'walk' },
    cause !== 'spread' && unsteady && { spread: 'trend' },
    !differenced && !wanders && wandering && { trend: 'walk' },
  ];
  return amendments.filter((amendment) => amendment !== false);
}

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
  { times = null, choices = {} }: DecomposeOptions,
  progress: () => void = () => {},
): Explanation | null {
  const chosen = choosesAnything({ ...choices, burnIn: undefined });
  const { verdict, diagnosis, n } = recorded.estimate;
  if ('cause' in diagnosis && diagnosis.cause === 'stuck' && !chosen) return null;
  if (verdict === 'constant' || (verdict === 'independent' && !chosen)) return null;
  if (columns[0].chains && !chosen) return withoutBurnIn(columns, recorded, choices.burnIn, progress);

  // Among many columns chance finds something in one, which is of no use while they forget in time as they are.
  if (columns.length > MANY_COLUMNS && !chosen && isUsable(recorded)) return null;
  const quick = verdict === 'mixing' && memoryOf(recorded) <= Math.min(QUICK.rows, QUICK.share * n);
  if (quick && !chosen && !columns.some((series) => showsSeasonOrBurnIn(series, times))) return null;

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
  if (
    (best.structure.differenced || best.structure.wandering) &&
    !current.trend &&
    verdict === 'mixing' &&
    isUsable(recorded)
  ) {
    current = { ...current, trend: 'none', shifts: current.shifts ?? [] };
    best = attempt(current);
  }
  const tried = new Set<string>();
  const isOpen = (amendment: StructureChoices): boolean =>
    !tried.has(JSON.stringify(amendment)) &&
    Object.keys(amendment).every((part) => choices[part as keyof StructureChoices] === undefined);
  while (tried.size < MOST_AMENDMENTS && !isUsable(best.assessment) && !columns[0].chains) {
    const amendment = amendmentsFor(best).find(isOpen);
    if (!amendment) break;
    tried.add(JSON.stringify(amendment));
    const amended = attempt({ ...current, ...amendment });
    if (!helps(amended.assessment, best.assessment) && !isUsable(amended.assessment)) continue;
    current = { ...current, ...amendment };
    best = amended;
  }
  if (!removesAnything(best.structure)) return null;
  const needless = hasSizes(recorded) && !helps(best.assessment, recorded);
  return needless && !chosen && best.structure.seasons.length === 0 ? null : best;
}
