// AssemblyScript. Arguments of type usize are byte offsets. An item is a u64: a sort key above the position that it
// came from. `counts` holds a u32 for each value of each of the key's three digits.

const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;

function counterOf(counts: usize, key: u32, digit: i32): usize {
  return counts + ((digit * DIGITS + ((key >> (digit * DIGIT_BITS)) & (DIGITS - 1))) << 2);
}

function increment(address: usize): void {
  store<u32>(address, load<u32>(address) + 1);
}

/**
 * Appends an item for each f64 that is not NaN, and returns the items' new end. The key is the value's distance from
 * `origin` in single precision.
 */
export function addItems(
  values: usize,
  length: i32,
  firstPosition: i32,
  origin: f64,
  end: usize,
  counts: usize,
): usize {
  for (let i = 0; i < length; i++) {
    const value = load<f64>(values + (i << 3));
    if (value !== value) continue;
    // Adding 0 turns −0 into 0, and flipping these bits makes floats compare as their unsigned integers do.
    const bits = reinterpret<i32>(<f32>(value - origin) + 0);
    const key = <u32>(bits ^ ((bits >> 31) | 0x80000000));
    increment(counterOf(counts, key, 0));
    increment(counterOf(counts, key, 1));
    increment(counterOf(counts, key, 2));
    store<u64>(end, ((<u64>key) << 32) | (<u64>(firstPosition + i)));
    end += 8;
  }
  return end;
}

/** Copies the items to `to` in order of one digit. Those that share it keep their order. */
export function sortByDigit(items: usize, count: i32, digit: i32, counts: usize, to: usize): void {
  const places = counterOf(counts, 0, digit);
  for (let at = places; at < places + 4 * DIGITS; at += 4) {
    const size = load<u32>(at) << 3;
    store<u32>(at, to);
    to += size;
  }
  for (const end = items + (count << 3); items < end; items += 8) {
    const item = load<u64>(items);
    const next = counterOf(counts, <u32>(item >> 32), digit);
    const place = load<u32>(next);
    store<u32>(next, place + 8);
    store<u64>(place, item);
  }
}

/** Writes the positions as u32, and a byte for each that says whether its key is that of the item before. */
export function unpack(items: usize, count: i32, positions: usize, sameKey: usize): void {
  let previous = ~load<u32>(items, 4);
  for (let i = 0; i < count; i++, items += 8) {
    const key = load<u32>(items, 4);
    store<u32>(positions + (i << 2), load<u32>(items));
    store<u8>(sameKey + i, key === previous);
    previous = key;
  }
}

/**
 * Lists as u32 the start and end of each range of ranks that the bytes `tied` join, and returns the list's length.
 * It has no branch, since ties come too irregularly to be predicted.
 */
export function listTies(tied: usize, count: i32, edges: usize): i32 {
  let length = 0;
  for (let rank = 1, before = 0; rank <= count; rank++) {
    const here = select<i32>(load<u8>(tied + rank), 0, rank < count);
    store<u32>(edges + (length << 2), rank - here);
    length += here ^ before;
    before = here;
  }
  return length;
}
