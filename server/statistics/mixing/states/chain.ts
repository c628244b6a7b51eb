import type { Candidate } from '../candidate';
import { type Coded, MISSING } from '../coded';
import { stateCurve } from './state-curve';

/** Histories of a chain. Its curve costs their cube at each lag. */
const MAX_STATES = 64;
/** With rare values the prior charges little, and two events side by side would pass for dependence. */
const SPARSE_PRICE = 1;
/** This many rows' worth of the marginal keeps a state that was never left from trapping the chain. */
const PRIOR_COUNT = 0.1;

/** How often each code follows each history of `order` codes. The latest code is the history's last digit. */
export function transitionCounts({ codes, runs, shares }: Coded, order: number): Float64Array[] {
  const size = shares.length;
  const histories = size ** order;
  const counts = new Float64Array(histories * size);
  const shortened = Uint16Array.from(counts, (_, cell) => cell % histories);
  for (const { start, end } of runs) {
    for (let t = start, history = 0, known = 0; t < end; t++) {
      if (codes[t] === MISSING) known = 0;
      else {
        const cell = history * size + codes[t];
        if (known >= order) counts[cell]++;
        known++;
        history = shortened[cell];
      }
    }
  }
  return Array.from({ length: histories }, (_, i) => counts.subarray(i * size, (i + 1) * size));
}

/** log of x·(x + 1)···(x + count − 1), by Stirling's series after the first few factors. */
function logRising(x: number, count: number): number {
  const direct = Math.min(count, 8);
  let sum = 0;
  for (let k = 0; k < direct; k++) sum += Math.log(x + k);
  const stirling = (y: number): number => (y - 0.5) * Math.log(y) - y + 1 / (12 * y);
  return count > direct ? sum + stirling(x + count) - stirling(x + direct) : sum;
}

/** The probability of the counts, averaged over a Dirichlet prior that is centred on `shares`. */
function logEvidence(counts: Float64Array, shares: Float64Array): number {
  const strength = Math.sqrt(shares.length / 2);
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.reduce(
    (sum, count, j) => sum + logRising(strength * shares[j], count),
    -logRising(strength, total),
  );
}

/** Markov chains of order 1 and up on the values of a discrete series. */
export function chainCandidates(coded: Coded): Candidate[] {
  const { shares, n } = coded;
  const size = shares.length;
  const candidates: Candidate[] = [];
  for (let order = 1; size ** order <= MAX_STATES; order++) {
    const counts = transitionCounts(coded, order);
    const pooled = shares.map((_, j) => counts.reduce((sum, row) => sum + row[j], 0));
    // The prior is harsh on one row of many values, which would flatter the chain, so its toll is limited.
    const fitted = pooled.reduce((sum, count, j) => sum + count * Math.log(shares[j]), 0);
    const independent = Math.max(logEvidence(pooled, shares), fitted - Math.log(n));
    const evidence = counts.reduce((sum, row) => sum + logEvidence(row, shares), -independent);
    if (order > 2 && evidence - SPARSE_PRICE < candidates[order - 3].evidence) break;
    const curve: Candidate['curve'] = () => {
      const rows = counts.length;
      const entries = new Float64Array(rows * rows);
      counts.forEach((row, history) => {
        const total = row.reduce((sum, count) => sum + count, PRIOR_COUNT);
        row.forEach((count, j) => {
          entries[history * rows + ((history * size + j) % rows)] = (count + PRIOR_COUNT * shares[j]) / total;
        });
      });
      return stateCurve({ transition: { rows, columns: rows, entries }, extraSteps: order - 1 }, n);
    };
    const description = `a Markov chain${order > 1 ? ` of order ${order}` : ''} on its ${size} values`;
    candidates.push({ description, evidence: evidence - SPARSE_PRICE, curve });
  }
  return candidates;
}
