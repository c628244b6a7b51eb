// AssemblyScript. Arguments of type usize are byte offsets into the module's memory. Codes are u16, and counts u32.

function increment(address: usize): void {
  store<u32>(address, load<u32>(address) + 1);
}

/** target[i] += source[i] for i below count. */
function addCounts(target: usize, source: usize, count: i32): void {
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    v128.store(target + (i << 2), i32x4.add(v128.load(target + (i << 2)), v128.load(source + (i << 2))));
  }
  for (; i < count; i++)
    store<u32>(target + (i << 2), load<u32>(target + (i << 2)) + load<u32>(source + (i << 2)));
}

/** The `pack` codes from a position on, as the digits of one number. The first is the lowest. */
function packed(codes: usize, position: i32, size: i32, pack: i32): i32 {
  let key = 0;
  for (let j = pack - 1; j >= 0; j--) key = key * size + <i32>load<u16>(codes + ((position + j) << 1));
  return key;
}

/** Lists every `pack`-th position by its packed code. `ends` starts as zeros, and gets the end of each code's list. */
export function groupPositions(
  codes: usize,
  length: i32,
  size: i32,
  pack: i32,
  keys: i32,
  ends: usize,
  positions: usize,
): void {
  for (let t = 0; t < length; t += pack) increment(ends + (packed(codes, t, size, pack) << 2));
  for (let key = 0, start = 0; key < keys; key++) {
    const count = load<i32>(ends + (key << 2));
    store<i32>(ends + (key << 2), start);
    start += count;
  }
  for (let t = 0; t < length; t += pack) {
    const end = ends + (packed(codes, t, size, pack) << 2);
    store<i32>(positions + (load<i32>(end) << 2), t);
    increment(end);
  }
}

/** rows[shift][future[position + shift]]++ for the listed positions. `shifts` is a multiple of 4. */
function countFutures(from: usize, to: usize, future: usize, shifts: i32, stride: i32, rows: usize): void {
  for (; from < to; from += 4) {
    let code = future + (load<i32>(from) << 1);
    let row = rows;
    for (const end = code + (shifts << 1); code < end; code += 8, row += stride << 2) {
      increment(row + ((<usize>load<u16>(code)) << 2));
      increment(row + stride + ((<usize>load<u16>(code, 2)) << 2));
      increment(row + 2 * stride + ((<usize>load<u16>(code, 4)) << 2));
      increment(row + 3 * stride + ((<usize>load<u16>(code, 6)) << 2));
    }
  }
}

/**
 * table[past][shift][future]++ for `shifts` shifts at once, from the lists of `groupPositions`. The rows of one past
 * stay in the cache, and one count in `block` serves all `pack` rows of a packed past, each at its own shift.
 */
export function countShifts(
  ends: usize,
  positions: usize,
  keys: i32,
  size: i32,
  pack: i32,
  future: usize,
  shifts: i32,
  block: usize,
  table: usize,
): void {
  const stride = size << 2;
  const reach = (shifts + pack + 2) & ~3;
  let from = positions;
  for (let key = 0; key < keys; key++) {
    const to = positions + (load<i32>(ends + (key << 2)) << 2);
    const shared = pack > 1 && <i32>(to - from) > size;
    if (shared) {
      memory.fill(block, 0, reach * stride);
      countFutures(from, to, future, reach, stride, block);
    }
    for (let j = 0, digits = key; j < pack && from < to; j++, digits /= size) {
      const rows = table + (digits % size) * shifts * stride;
      if (shared) addCounts(rows, block + j * stride, shifts * size);
      else countFutures(from, to, future + (j << 1), shifts, stride, rows);
    }
    from = to;
  }
}

/** Σ max(0, count·weight − shares[i]·shares[j]) over `cells` rows of counts, `stride` counts apart. Shares are f64. */
export function excessMass(counts: usize, stride: i32, cells: i32, weight: f64, shares: usize): f64 {
  const zero = f64x2.splat(0);
  let sums = zero;
  for (let i = 0; i < cells; i++) {
    const share = v128.load64_splat(shares + (i << 3));
    const row = counts + ((i * stride) << 2);
    let j = 0;
    for (; j + 2 <= cells; j += 2) {
      const joint = f64x2.mul(
        f64x2.convert_low_i32x4_s(v128.load64_zero(row + (j << 2))),
        f64x2.splat(weight),
      );
      sums = f64x2.add(
        sums,
        f64x2.pmax(zero, f64x2.sub(joint, f64x2.mul(share, v128.load(shares + (j << 3))))),
      );
    }
    if (j < cells) {
      const excess =
        <f64>load<i32>(row + (j << 2)) * weight - load<f64>(shares + (i << 3)) * load<f64>(shares + (j << 3));
      sums = f64x2.add(sums, f64x2.replace_lane(zero, 0, max(0, excess)));
    }
  }
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}
