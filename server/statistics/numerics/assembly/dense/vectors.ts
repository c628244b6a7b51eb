export function entry(array: usize, index: i32): f64 {
  return load<f64>(array + (index << 3));
}

export function dot(a: usize, b: usize, length: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  let k = 0;
  for (; k + 4 <= length; k += 4) {
    even = f64x2.add(even, f64x2.mul(v128.load(a + (k << 3)), v128.load(b + (k << 3))));
    odd = f64x2.add(odd, f64x2.mul(v128.load(a + (k << 3), 16), v128.load(b + (k << 3), 16)));
  }
  const pair = f64x2.add(even, odd);
  let sum = f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
  for (; k < length; k++) sum += load<f64>(a + (k << 3)) * load<f64>(b + (k << 3));
  return sum;
}

/** out = x + factor·y. */
export function plusScaled(out: usize, x: usize, y: usize, factor: f64, length: i32): void {
  const factors = f64x2.splat(factor);
  let at: usize = 0;
  for (const end = <usize>((length & ~1) << 3); at < end; at += 16)
    v128.store(out + at, f64x2.add(v128.load(x + at), f64x2.mul(factors, v128.load(y + at))));
  if (length & 1) store<f64>(out + at, load<f64>(x + at) + factor * load<f64>(y + at));
}

/** y += factor·x. */
export function addScaled(y: usize, x: usize, factor: f64, length: i32): void {
  plusScaled(y, y, x, factor, length);
}

/** y += factor·(x − centre), for an even length. */
export function addCentred(y: usize, x: usize, centre: f64, factor: f64, length: i32): void {
  const centres = f64x2.splat(centre);
  const factors = f64x2.splat(factor);
  for (let at: usize = 0, end = <usize>(length << 3); at < end; at += 16)
    v128.store(
      y + at,
      f64x2.add(v128.load(y + at), f64x2.mul(factors, f64x2.sub(v128.load(x + at), centres))),
    );
}

/** y −= p·u + q·v. */
export function subtractTwo(y: usize, u: usize, p: f64, v: usize, q: f64, length: i32): void {
  const ps = f64x2.splat(p);
  const qs = f64x2.splat(q);
  let at: usize = 0;
  for (const end = <usize>((length & ~1) << 3); at < end; at += 16) {
    const both = f64x2.add(f64x2.mul(ps, v128.load(u + at)), f64x2.mul(qs, v128.load(v + at)));
    v128.store(y + at, f64x2.sub(v128.load(y + at), both));
  }
  if (length & 1) store<f64>(y + at, load<f64>(y + at) - (p * load<f64>(u + at) + q * load<f64>(v + at)));
}
