import { summarise } from '../numerics/summary';

/** What is left of an exact fit is rounding error, which would be analysed as if it were data. */
const EXACT_FIT = 1e-10;

/** The residuals of the least-squares line. */
export function withoutLine(values: Float64Array): Float64Array {
  const { mean, sd } = summarise(values);
  const centre = summarise(values.map((value, t) => t + 0 * value)).mean;
  let products = 0;
  let squares = 0;
  for (let t = 0; t < values.length; t++) {
    if (Number.isNaN(values[t])) continue;
    products += (t - centre) * (values[t] - mean);
    squares += (t - centre) ** 2;
  }
  const slope = products / squares || 0;
  const rest = values.map((value, t) => value - mean - slope * (t - centre));
  return summarise(rest).sd >= EXACT_FIT * sd ? rest : rest.map((value) => value * 0);
}
