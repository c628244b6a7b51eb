import { longestRun } from '../../series/series';
import { burgCorrelations, type Centred, type Correlogram } from './burg';
import { completed } from './completion';

const FIRST_REACH = 256;
const LAST_REACH = 2 ** 18;
/** Far correlations are more than noise if their mean square is this multiple of noise's, or their sum this many errors. */
const LINGERING = { squares: 1.5, errors: 2 };

/** Whether the last three quarters hold more than noise, taking the first quarter as the truth (Bartlett). */
function lingers(correlations: Float64Array, n: number): boolean {
  const from = correlations.length >> 2;
  let nearSum = 1;
  let nearSquares = 1;
  let farSum = 0;
  let farSquares = 0;
  correlations.forEach((rho, lag) => {
    if (lag >= from) {
      farSum += rho;
      farSquares += rho * rho;
    } else if (lag > 0) {
      nearSum += 2 * rho;
      nearSquares += 2 * rho * rho;
    }
  });
  const count = correlations.length - from;
  const sumNoise = Math.max(1, nearSum) * Math.sqrt(count / n);
  return farSquares / count > (LINGERING.squares * nearSquares) / n || farSum > LINGERING.errors * sumNoise;
}

/** The correlations, out to where they have died away. */
export function correlogram(centred: Centred): Correlogram {
  const whole = completed(centred);
  const n = Math.max(2, whole.n);
  const { start, end } = longestRun(whole.runs);
  const limit = Math.max(2, Math.min(LAST_REACH, end - start - 1, whole.values.length >> 1));
  for (let reach = Math.min(FIRST_REACH, limit); ; reach = Math.min(8 * reach, limit)) {
    const correlations = burgCorrelations(whole, reach);
    if (reach === limit || !lingers(correlations, n)) return { correlations, n };
  }
}
