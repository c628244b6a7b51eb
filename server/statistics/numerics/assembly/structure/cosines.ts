// `table` holds cos(πk/2m) over a whole turn, for m batches. Entry j − 1 of a transform belongs to j half waves.
import { Doubles, turned } from './vector';

/** Even cosines are the same read from either end, and odd ones change their sign, so half of the values will do. */
export function cosineTransform(
  values: Doubles,
  table: Doubles,
  coefficients: Doubles,
  folded: Doubles,
): void {
  const m = values.length;
  const half = (m + 1) >> 1;
  for (let odd = 0; odd < 2; odd++) {
    for (let batch = 0; batch < half; batch++) {
      const mirrored = (odd ? -1 : 1) * (values[m - 1 - batch] - values[0]);
      folded[batch] = (values[batch] - values[0] + mirrored) / (2 * batch + 1 === m ? 2 : 1);
    }
    for (let j = 2 - odd; j < m; j += 2) {
      let sum: f64 = 0;
      for (let batch = 0, k = j; batch < half; batch++, k = turned(k, 2 * j, 4 * m))
        sum += folded[batch] * table[k];
      coefficients[j - 1] = sum * sqrt(2.0 / m);
    }
  }
}

export function inverseTransform(coefficients: Doubles, table: Doubles, values: Doubles): void {
  const m = values.length;
  for (let j = 1; j < m; j++) {
    const size = coefficients[j - 1] * sqrt(2.0 / m);
    for (let batch = 0, k = j; batch < m; batch++, k = turned(k, 2 * j, 4 * m))
      values[batch] += size * table[k];
  }
}

/**
 * The squared z score of a step before each batch c, given the residuals' transform and its variances. The step's
 * own transform is proportional to sin(πjc/m) / sin(πj/2m), and that of a step before m − c differs only in signs.
 */
export function stepScores(
  residuals: Doubles,
  variances: Doubles,
  table: Doubles,
  scores: Doubles,
  weights: Doubles,
  weighted: Doubles,
): void {
  const m = scores.length;
  for (let j = 1; j < m; j++) {
    const sine = table[3 * m + j];
    weights[j - 1] = 1 / (variances[j - 1] * sine * sine);
    weighted[j - 1] = residuals[j - 1] * weights[j - 1] * sine;
  }
  for (let batch = 1; 2 * batch <= m; batch++) {
    let product: f64 = 0;
    let mirrored: f64 = 0;
    let energy: f64 = 0;
    for (let j = 0, k = 3 * m; j < m - 1; j++) {
      k = turned(k, 2 * batch, 4 * m);
      const sine = table[k];
      product += weighted[j] * sine;
      mirrored = weighted[j] * sine - mirrored;
      energy += weights[j] * sine * sine;
    }
    scores[batch] = (product * product) / energy;
    scores[m - batch] = (mirrored * mirrored) / energy;
  }
}
