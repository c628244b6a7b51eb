import { bicPenalty } from '../candidate';
import { MAX_AR_ORDER } from './autoregressions';
import type { Correlogram } from './burg';
import type { LinearFit } from './select-linear';

/** A further term needs a χ² of about 12 to pay its price, and more at a far lag. These fall short of that. */
const CHI_SQUARE = { ofSum: 7, ofLag: (lag: number): number => 7 + 3 * Math.log(lag) };

/** Whether the correlations that an AR(1) leaves are noise, each by itself and summed up to each power of two. */
function leavesNoise({ correlations, n }: Correlogram, phi: number): boolean {
  const left = (lag: number): number =>
    ((1 + phi * phi) * correlations[lag] - phi * (correlations[lag - 1] + correlations[lag + 1])) /
    (1 - phi * phi);
  let sum = 0;
  for (let lag = 1; lag + 1 < correlations.length; lag++) {
    sum += left(lag);
    if (lag <= MAX_AR_ORDER && !(n * left(lag) ** 2 < CHI_SQUARE.ofLag(lag))) return false;
    if (Number.isInteger(Math.log2(lag)) && !((n * sum * sum) / lag < CHI_SQUARE.ofSum)) return false;
  }
  return true;
}

/** The AR(1), if the correlations leave no other linear model a chance, which spares the search for one. */
export function sufficientFirstOrder(correlogram: Correlogram): LinearFit | null {
  const { correlations, n } = correlogram;
  const phi = correlations[1];
  const evidence = -0.5 * n * Math.log1p(-phi * phi) - bicPenalty(1, n);
  return Number.isFinite(evidence) && leavesNoise(correlogram, phi)
    ? { model: { ar: [phi], ma: [], d: 0 }, evidence }
    : null;
}
