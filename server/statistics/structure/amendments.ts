import type { Assessment } from '../assessment/assess';
import type { Structure, StructureChoices } from './structure';
import { hasSizes, helps, isUsable } from './usefulness';

/** What was removed under some choices, and the memory of what that left. */
interface Trial {
  structure: Structure;
  assessment: Assessment;
}

/** Each amendment costs an estimate of β, so only as many are tried as add up to this many rows. */
const AMENDED_ROWS = 1_000_000;

/** What may still be in a remainder that does not forget in time. The mildest come first, and differences last. */
function amendmentsFor({ assessment, structure }: Trial): StructureChoices[] {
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

/** The first amendment that gives a usable answer, or else the one that helps most. `alone` means one series of one column. */
export function amended<T extends Trial>(
  first: T,
  given: StructureChoices,
  { numeric, alone }: { numeric: boolean; alone: boolean },
  attempt: (choices: StructureChoices) => T,
): T {
  // Categories have neither differences nor a spread.
  const isOpen = (amendment: StructureChoices): boolean =>
    (numeric || (amendment.trend !== 'walk' && !amendment.spread)) &&
    Object.keys(amendment).every((part) => given[part as keyof StructureChoices] === undefined);
  const affordable = Math.max(1, Math.floor(AMENDED_ROWS / first.assessment.estimate.n));
  // Differences would leave a spike at each shift that was found.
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
