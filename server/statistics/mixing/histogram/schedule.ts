/** The principal branch, for x ≥ 0, by Newton's method on w·eʷ = x. */
function lambertW(x: number): number {
  let w = Math.log1p(x);
  for (let step = 0; step < 20; step++) w -= (w - x * Math.exp(-w)) / (w + 1);
  return w;
}

/**
 * Lemma 4.1 of McDonald, Shalizi and Schervish (2011): window d = exp(W(log n)) and bin width h = n^(−k),
 * here on values scaled to [0, 1].
 */
export function publishedSchedule(n: number): { window: number; bins: number } {
  const logN = Math.log(Math.max(n, 2));
  const w = lambertW(logN);
  const exponent = (w + logN / 2) / (logN * (Math.exp(w) / 2 + 1));
  return { window: Math.floor(Math.exp(w)), bins: Math.max(2, Math.ceil(Math.exp(exponent * logN))) };
}
