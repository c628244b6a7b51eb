import { expect, it } from 'vitest';
import { withDenseArrays } from '../../../server/statistics/numerics/dense';

it('every call is lent the same instance, and zeroed room', () => {
  const first = withDenseArrays([4], (loops, [array]) => (array.fill(7), loops));
  withDenseArrays([4, 100_000], (loops, [array]) => {
    expect(loops).toBe(first);
    expect([...array]).toEqual([0, 0, 0, 0]);
  });
});

it('is not lent twice at once, and is free again after an error', () => {
  expect(() => withDenseArrays([1], () => withDenseArrays([1], () => 0))).toThrow(/in use/);
  expect(withDenseArrays([1], () => 5)).toBe(5);
});
