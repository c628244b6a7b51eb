/** An array that the caller has laid out, with its length just before it. Indices are not checked. */
@unmanaged
export class Vector<T> {
  @inline
  get length(): i32 {
    return load<i32>(changetype<usize>(this) - 4);
  }

  @inline
  @operator('[]')
  at(index: i32): T {
    return load<T>(changetype<usize>(this) + index * sizeof<T>());
  }

  @inline
  @operator('[]=')
  put(index: i32, value: T): void {
    store<T>(changetype<usize>(this) + index * sizeof<T>(), value);
  }

  clear(): void {
    memory.fill(changetype<usize>(this), 0, this.length * sizeof<T>());
  }
}

/** NaN is a missing value. */
export type Doubles = Vector<f64>;
export type Integers = Vector<i32>;

/** Of the values that are present, raised to the power 1 or 2. */
export function meanPower(values: Doubles, power: i32): f64 {
  let sum: f64 = 0;
  let count = 0;
  for (let t = 0; t < values.length; t++) {
    const value = values[t];
    if (isNaN(value)) continue;
    sum += power === 1 ? value : value * value;
    count++;
  }
  return sum / count;
}

/** NaN stays. */
export function clamped(value: f64, low: f64, high: f64): f64 {
  return value < low ? low : value > high ? high : value;
}

/** (slot + by) mod slots, without the cost of a division. */
export function turned(slot: i32, by: i32, slots: i32): i32 {
  return select(slot + by, slot + by - slots, slot + by < slots);
}
