import { expect, it } from 'vitest';
import { withDenseArrays } from '../../../server/statistics/numerics/dense';
import { withFourier } from '../../../server/statistics/numerics/fft';

it('every call is lent the same instance, and zeroed room', () => {
  const first = withDenseArrays([4], (loops, [array]) => (array.fill(7), loops));
  withDenseArrays([4, 100_000], (loops, [array]) => {
    expect(loops).toBe(first);
    expect([...array]).toEqual([0, 0, 0, 0]);
  });
});

it('all modules share one memory, also after an error', () => {
  const dense = withDenseArrays([100_000], (_, [array]) => array.buffer);
  expect(() => withFourier(4, [], () => JSON.parse('{'))).toThrow(SyntaxError);
  expect(withFourier(4, [1], (_, __, [array]) => array.buffer) === dense).toBe(true);
});

it('a call within a call leaves the outer arrays as they were', () => {
  withDenseArrays([2], (_, [outer]) => {
    outer.fill(7);
    withDenseArrays([1_000_000], (_, [inner]) => inner.fill(1));
    expect([...outer]).toEqual([7, 7]);
  });
});

it('a memory that has grown very large is not kept', () => {
  const huge = withDenseArrays([20_000_000], (_, [array]) => array.buffer);
  expect(withDenseArrays([1], (_, [array]) => array.buffer.byteLength)).toBeLessThan(huge.byteLength);
});
