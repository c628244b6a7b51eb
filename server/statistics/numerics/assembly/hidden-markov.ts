// AssemblyScript. Arguments of type usize are byte offsets: of a u8 array for `codes`, and else of f64 arrays.
// `transition` and `moves` are stored row by row. The others hold `states` entries a code or a position.

function entry(array: usize, index: i32): f64 {
  return load<f64>(array + (index << 3));
}

function put(array: usize, index: i32, value: f64): void {
  store<f64>(array + (index << 3), value);
}

/** Sets `forward` to the law of the state given the codes so far, and returns the log of their likelihood ratio. */
export function filter(
  codes: usize,
  start: i32,
  end: i32,
  states: i32,
  law: usize,
  transition: usize,
  ratios: usize,
  forward: usize,
): f64 {
  const stride = states << 3;
  let gain: f64 = 0;
  let product: f64 = 1;
  for (let t = start; t < end; t++) {
    const here = forward + t * stride;
    const ratio = ratios + <i32>load<u8>(codes + t) * stride;
    let total: f64 = 0;
    for (let j = 0; j < states; j++) {
      let p: f64 = 0;
      if (t === start) p = entry(law, j);
      else for (let i = 0; i < states; i++) p += entry(here - stride, i) * entry(transition, i * states + j);
      p *= entry(ratio, j);
      put(here, j, p);
      total += p;
    }
    const scale = 1 / total;
    for (let j = 0; j < states; j++) put(here, j, entry(here, j) * scale);
    product *= total;
    if (product > 1e100 || product < 1e-100) {
      gain += Math.log(product);
      product = 1;
    }
  }
  return gain + Math.log(product);
}

/**
 * Sets `backward` to the likelihood of the codes from each position on, given the state there, up to a factor.
 * Adds the expected states under each code to `emissions`, and the expected moves over their probability to `moves`.
 */
export function smooth(
  codes: usize,
  start: i32,
  end: i32,
  states: i32,
  transition: usize,
  ratios: usize,
  forward: usize,
  backward: usize,
  moves: usize,
  emissions: usize,
): void {
  const stride = states << 3;
  for (let t = end - 1; t >= start; t--) {
    const belief = forward + t * stride;
    const here = backward + t * stride;
    const next = here + stride;
    const code = <i32>load<u8>(codes + t) * stride;
    const following = t < end - 1 ? states : 0;
    let total: f64 = 0;
    for (let i = 0; i < states; i++) {
      let p: f64 = following ? 0 : 1;
      for (let j = 0; j < following; j++) p += entry(transition + i * stride, j) * entry(next, j);
      put(here, i, p);
      total += entry(belief, i) * p;
    }
    const scale = 1 / total;
    for (let i = 0; i < states; i++) {
      const weight = entry(belief, i) * scale;
      const row = moves + i * stride;
      for (let j = 0; j < following; j++) put(row, j, entry(row, j) + weight * entry(next, j));
      put(emissions + code, i, entry(emissions + code, i) + weight * entry(here, i));
      put(here, i, entry(here, i) * (scale * entry(ratios + code, i)));
    }
  }
}
