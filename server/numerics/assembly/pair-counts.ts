// AssemblyScript. Arguments of type usize are byte offsets into the module's memory.

function increment(address: usize): void {
  store<u32>(address, load<u32>(address) + 1);
}

/** table[past[t]·size + future[t]]++ for t below count. Codes are u16 and size is at most 2¹⁵; counts are u32. */
export function countPairs(past: usize, future: usize, count: i32, size: i32, table: usize): void {
  const origin = i32x4.splat(<i32>table);
  const stride = i32x4.splat(size << 2);
  let t = 0;
  for (; t + 4 <= count; t += 4) {
    const rows = i32x4.mul(v128.load16x4_u(past + (t << 1)), stride);
    const columns = i32x4.shl(v128.load16x4_u(future + (t << 1)), 2);
    const cells = i32x4.add(i32x4.add(rows, columns), origin);
    increment(i32x4.extract_lane(cells, 0));
    increment(i32x4.extract_lane(cells, 1));
    increment(i32x4.extract_lane(cells, 2));
    increment(i32x4.extract_lane(cells, 3));
  }
  for (; t < count; t++) {
    increment(table + ((<i32>load<u16>(past + (t << 1)) * size + <i32>load<u16>(future + (t << 1))) << 2));
  }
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

/** Sums a table over (first, second, rest) down to (first, rest) in `firsts` and (second, rest) in `seconds`. */
export function sumOut(table: usize, size: i32, rest: i32, firsts: usize, seconds: usize): void {
  for (let first = 0; first < size; first++) {
    for (let second = 0; second < size; second++) {
      const row = table + (((first * size + second) * rest) << 2);
      addCounts(firsts + ((first * rest) << 2), row, rest);
      addCounts(seconds + ((second * rest) << 2), row, rest);
    }
  }
}

/** Σ max(0, counts[i·size + j]·weight − shares[i]·shares[j]) over i, j below `cells`. Shares are f64. */
export function excessMass(counts: usize, size: i32, cells: i32, weight: f64, shares: usize): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < cells; i++) {
    const share = load<f64>(shares + (i << 3));
    for (let j = 0; j < cells; j++) {
      const excess =
        <f64>load<i32>(counts + ((i * size + j) << 2)) * weight - share * load<f64>(shares + (j << 3));
      sum += excess + abs(excess);
    }
  }
  return sum / 2;
}
