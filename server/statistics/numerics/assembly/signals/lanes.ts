export function total(lanes: v128): f64 {
  const near = f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1);
  return <f64>near + <f64>(f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3));
}

export function listed(list: usize, index: i32): usize {
  return load<u32>(list + (index << 2));
}

export function clamped(x: v128, low: v128, high: v128): v128 {
  return f32x4.pmax(f32x4.pmin(x, high), low);
}
