// A buffer of its own costs more than the arithmetic of a small regression, and a panel makes a million of those.
// So short arrays are cut from a shared buffer, which lives as long as any of them does.

const POOL = { bytes: 2 ** 16, longestArray: 1024 };
let pool = new ArrayBuffer(0);
let used = POOL.bytes;

export function zeros(length: number): Float64Array {
  if (length > POOL.longestArray) return new Float64Array(length);
  const bytes = length * Float64Array.BYTES_PER_ELEMENT;
  if (used + bytes >= POOL.bytes) {
    pool = new ArrayBuffer(POOL.bytes);
    used = 0;
  }
  used += bytes;
  return new Float64Array(pool, used - bytes, length);
}

export function copyOf(values: Float64Array): Float64Array {
  if (values.length > POOL.longestArray) return values.slice();
  const copy = zeros(values.length);
  copy.set(values);
  return copy;
}
