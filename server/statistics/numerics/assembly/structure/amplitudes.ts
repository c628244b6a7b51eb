// `amplitudes` has two rows a harmonic, for its cosine and its sine, with one entry for each stretch of the series.
import { clamped, Doubles, Integers, turned } from './vector';

/** For each row of `amplitudes`, its sum of squares and the power in its `neighbours` slowest frequencies. */
export function amplitudeNoise(
  amplitudes: Doubles,
  cos: Doubles,
  sin: Doubles,
  neighbours: i32,
  squares: Doubles,
  slowPower: Doubles,
): void {
  const count = cos.length;
  for (let row = 0, first = 0; row < squares.length; row++, first += count) {
    let sum: f64 = 0;
    for (let i = first; i < first + count; i++) sum += amplitudes[i] * amplitudes[i];
    squares[row] = sum;
    for (let frequency = 1; frequency <= neighbours && frequency < count; frequency++) {
      let even: f64 = 0;
      let odd: f64 = 0;
      for (let i = first, k = 0; i < first + count; i++, k = turned(k, frequency, count)) {
        even += amplitudes[i] * cos[k];
        odd += amplitudes[i] * sin[k];
      }
      slowPower[row] += even * even + odd * odd;
    }
  }
}

/** For each row of `amplitudes`, the squared errors of exponential smoothing at each of the rates. */
export function smoothingErrors(amplitudes: Doubles, count: i32, rates: Doubles, errors: Doubles): void {
  for (let k = 0; k < errors.length; k++) {
    const first = (k / rates.length) * count;
    const rate = rates[k % rates.length];
    let level: f64 = 0;
    let squares: f64 = 0;
    for (let i = first; i < first + count; i++) {
      const error = amplitudes[i] - level;
      squares += error * error;
      level += rate * error;
    }
    errors[k] = squares;
  }
}

/** Replaces a row of `amplitudes` by its two-sided exponential average. */
function smooth(amplitudes: Doubles, row: i32, rate: f64, sums: Doubles, weights: Doubles): void {
  const count = sums.length;
  const first = row * count;
  let sum: f64 = 0;
  let weight: f64 = 0;
  for (let k = 0; k < count; k++) {
    sum = (1 - rate) * sum + amplitudes[first + k];
    weight = (1 - rate) * weight + 1;
    sums[k] = sum;
    weights[k] = weight;
  }
  sum = 0;
  weight = 0;
  for (let k = count - 1; k >= 0; k--) {
    const own = amplitudes[first + k];
    amplitudes[first + k] = (sums[k] + sum) / (weights[k] + weight);
    sum = (1 - rate) * (sum + own);
    weight = (1 - rate) * (weight + 1);
  }
}

/** The sum at each row of the harmonics with a rate above 0, whose amplitudes are smoothed at it and interpolated. */
export function sumChanges(
  amplitudes: Doubles,
  rates: Doubles,
  slotAt: Integers,
  cos: Doubles,
  sin: Doubles,
  rowsPerStretch: f64,
  changes: Doubles,
  sums: Doubles,
  weights: Doubles,
): void {
  const count = sums.length;
  for (let h = 0; h < rates.length; h++) {
    if (rates[h] === 0) continue;
    smooth(amplitudes, 2 * h, rates[h], sums, weights);
    smooth(amplitudes, 2 * h + 1, rates[h], sums, weights);
    for (let t = 0; t < changes.length; t++) {
      const place = clamped(t / rowsPerStretch - 0.5, 0, count - 1);
      const left = min(count - 2, <i32>place);
      const a = 2 * h * count + left;
      const b = a + count;
      const k = ((h + 1) * slotAt[t]) % cos.length;
      changes[t] +=
        (amplitudes[a] + (place - left) * (amplitudes[a + 1] - amplitudes[a])) * cos[k] +
        (amplitudes[b] + (place - left) * (amplitudes[b + 1] - amplitudes[b])) * sin[k];
    }
  }
}
