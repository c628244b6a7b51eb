import { type Assessment, assess } from '../assessment/assess';
import { hasBlockSizes } from '../assessment/block-sizes';
import { thinningInterval } from '../blocks/thinning';
import { DataError } from '../data-error';
import { burnInOf } from '../mixing/verdict/burn-in';
import { afterBurnIn } from '../preparation/transforms';
import { groupSpans, type Series } from '../series/series';
import { transientRows } from './burn-in';
import {
  choosesAnything,
  type DecomposeOptions,
  type Decomposition,
  decompose,
  FEWEST_VALUES,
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
/** Each amendment costs an estimate of β, so only as many are tried as add up to this many rows. */
const AMENDED_ROWS = 1_000_000;
const MANY_COLUMNS = 8;
/** A trend or a shift that mattered would make the memory longer than this, in rows and as a share of them. */
const QUICK = { rows: 100, share: 0.04 };

/** The thinning interval; Infinity where none applies. */
function memoryOf(assessment: Assessment): number {
  const { verdict, diagnosis, sources, curve, n } = assessment.estimate;
  const settled =
    verdict === 'constant' ||
    ('cause' in diagnosis && diagnosis.cause === 'few-rows' && sources.length === 0);
  if (settled) return 1;
  return hasBlockSizes(assessment) ? thinningInterval(curve, n) : Infinity;
}

export const hasSizes = (assessment: Assessment): boolean => memoryOf(assessment) < Infinity;

const isUsable = (assessment: Assessment): boolean =>
  memoryOf(assessment) <= Math.max(1, USABLE_SHARE * assessment.estimate.n);

export const helps = (after: Assessment, before: Assessment): boolean =>
  WORTHWHILE * memoryOf(after) < memoryOf(before);

/** What may still be in a remainder that does not forget in time. The mildest come first, and differences last. */
function amendmentsFor({ assessment, structure }: Explanation): StructureChoices[] {
  const { diagnosis } = assessment.estimate;
  const cause = 'cause' in diagnosis ? diagnosis.cause : null;
  if (cause === 'few-rows' || cause === 'few-events') return [];
  const { differenced, trend, wandering, seasons, shifts } = structure;
  // A long memory is an answer, as long as nothing else shows that the series is not stationary.
  const unsteady = trend || shifts.length > 0 || seasons.some(({ inLevel }) => inLevel);
  const wanders = cause === 'wandering' || cause === 'counter';
  const drifts = cause === 'trend' || cause === 'shift' || cause === 'burn-in';
  const lastResort = !differenced && (wanders || drifts || wandering || (unsteady && !hasSizes(assessment)));
  const amendments: (StructureChoices | false)[] = [
    diagnosis.verdict === 'periodic' && { suspected: [diagnosis.period] },
    cause === 'spread' && { spread: 'trend' },
    !differenced && !trend && (drifts || unsteady) && cause !== 'spread' && { trend: 'smooth' },
    unsteady && (trend || differenced) && cause !== 'spread' && { spread: 'trend' },
    unsteady && !trend && (!differenced || !hasSizes(assessment)) && { trend: 'smooth', spread: 'trend' },
    lastResort && { trend: 'walk' },
    lastResort && unsteady && { trend: 'walk', spread: 'trend' },
  ];
  return amendments.filter((amendment) => amendment !== false);
}

/** The first amendment that gives a usable answer, or else the one that helps most. */
function amended(
  first: Explanation,
  given: StructureChoices,
  numeric: boolean,
  attempt: (choices: StructureChoices) => Explanation,
): Explanation {
  // Categories have neither differences nor a spread.
  const isOpen = (amendment: StructureChoices): boolean =>
    (numeric || (amendment.trend !== 'walk' && !amendment.spread)) &&
    Object.keys(amendment).every((part) => given[part as keyof StructureChoices] === undefined);
  const affordable = Math.max(1, Math.floor(AMENDED_ROWS / first.assessment.estimate.n));
  // Differences would leave a spike at each shift that was found.
  const alone = first.decompositions.flatMap(({ splits }) => splits).length === 1;
  const found = alone && first.structure.shifts.length ? first.structure.shifts : undefined;
  let best = first;
  for (const amendment of amendmentsFor(first).filter(isOpen).slice(0, affordable)) {
    const shifts = given.shifts ?? (amendment.trend === 'walk' ? found : undefined);
    const other = attempt({ ...given, ...amendment, shifts });
    if (isUsable(other.assessment)) return other;
    if (helps(other.assessment, best.assessment)) best = other;
  }
  return best;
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
  if (chosen && n < FEWEST_VALUES)
    throw new DataError(`Removing a part takes ${FEWEST_VALUES} values or more.`);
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
  const { chains } = columns[0];
  let best = attempt(chains ? { ...choices, trend: choices.trend ?? 'none' } : choices);
  const walks = best.structure.differenced || best.structure.wandering;
  if (walks && !choices.trend && verdict === 'mixing' && isUsable(recorded))
    best = attempt({ ...choices, trend: 'none', shifts: choices.shifts ?? [] });
  if (!isUsable(best.assessment) && !chains) best = amended(best, choices, recorded.numeric, attempt);
  if (!removesAnything(best.structure)) return null;
  const needless = hasSizes(recorded) && !helps(best.assessment, recorded);
  return needless && !chosen && best.structure.seasons.length === 0 ? null : best;
}
