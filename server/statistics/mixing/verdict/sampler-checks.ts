import { greatest } from 'd3-array';
import { FAR_START, farthestStart } from '../../chains/far-start';
import { burnInFrom, burnInRows } from './burn-in';
import { type Check, type Diagnosis, ifAbove, NOTHING_FOUND } from './diagnosis';
import type { Drift } from './drift';
import type { Evidence } from './evidence';
import { ROWS_FOR_A_CURVE } from './length-checks';

/** Above this, chains have not reached one distribution (Gelman and Rubin's classic limit). */
const RHAT_LIMIT = 1.1;
/** A chain that moves on may stick this many times longer: the spell then counts as memory, and is only mentioned. */
const PASSING_SPELL = 2;
/** As a share of the chain. MSER looks no further than half, and stops near there if the drift goes on. */
const LONGEST_BURN_IN = 0.45;

export const stuck: Check<Evidence> = ({ longestSpell, persistence }) => {
  if (!longestSpell) return null;
  const { spell, allowed, recovers } = longestSpell;
  const limit = recovers && !persistence.neverForgets ? PASSING_SPELL * allowed : allowed;
  return ifAbove(spell.rows, limit, { verdict: 'nonstationary', cause: 'stuck', ...spell });
};

function burnInDiagnosis({ series, batches, spread }: Evidence, atLeast = 0): Diagnosis {
  const row = Math.max(atLeast, burnInFrom(series, batches, spread?.batches));
  return { verdict: 'nonstationary', cause: 'burn-in', row };
}

export const farStart: Check<Evidence> = (evidence) => {
  const start = evidence.series.chains && farthestStart(evidence.series);
  if (!start) return null;
  const diagnosis = start.distance > FAR_START ? burnInDiagnosis(evidence) : null;
  return { statistic: start.distance, threshold: FAR_START, diagnosis };
};

/** A drift that is over early, with the rows that it takes. */
function earlyDrift({ drift: find, batches }: Pick<Evidence, 'drift' | 'batches'>): Drift[] {
  const drift = find();
  if (!drift) return [];
  const row = drift.shape === 'shift' ? drift.row : burnInRows(batches);
  return row < LONGEST_BURN_IN * batches.means.length * batches.rowsPerBatch ? [{ ...drift, row }] : [];
}

export const burnIn: Check<Evidence> = (evidence) => {
  if (!evidence.series.chains) return null;
  const drifts = [evidence, evidence.spread].flatMap((each) => (each ? earlyDrift(each) : []));
  const drift = greatest(drifts, (each) => each.evidence - each.evidenceNeeded);
  if (!drift) return NOTHING_FOUND;
  const diagnosis = drift.decisive ? burnInDiagnosis(evidence, drift.row) : null;
  return { statistic: drift.evidence, threshold: drift.evidenceNeeded, diagnosis };
};

export const oddChain: Check<Evidence> = ({ scores: { contrast } }) =>
  contrast &&
  ifAbove(contrast.statistic, contrast.threshold, {
    verdict: 'nonstationary',
    cause: 'chains',
    odd: contrast.odd,
  });

export const agreement: Check<Evidence> = ({ rhat, n }) =>
  rhat === null || n < ROWS_FOR_A_CURVE
    ? null
    : ifAbove(rhat, RHAT_LIMIT, { verdict: 'nonstationary', cause: 'chains' });

/** Draws have no trend to remove and no steps to analyse: whatever drifts in them, the sampler has not converged. */
export function inSamplersTerms(diagnosis: Diagnosis, { series }: Evidence): Diagnosis {
  if (!series.chains || diagnosis.verdict !== 'nonstationary') return diagnosis;
  const { cause } = diagnosis;
  return cause === 'burn-in' || cause === 'stuck' || cause === 'chains'
    ? diagnosis
    : { verdict: 'nonstationary', cause: 'chains' };
}
