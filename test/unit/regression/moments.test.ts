import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fit } from '../../../server/statistics';
import { laggedMoments } from '../../../server/statistics/regression/lagged-moments';
import { unitAr } from '../../simulate/processes';

const [x, y] = [unitAr(0.9, 20_000, 1), unitAr(0.2, 20_000, 2)];

it('the moments of lags equal their definition, over short and long spans', () => {
  const lengths = fc.array(fc.constantFrom(1, 7, 31, 32, 129, 300), { minLength: 1, maxLength: 4 });
  const check = (own: number, others: number, spanLengths: number[]) => {
    const features = [
      ...range(own).map((lag) => ({ values: x, lag: lag + 2, shift: 0.5, scale: 2 })),
      ...range(others).map((lag) => ({ values: y, lag, shift: 0, scale: 1 })),
      { values: x, lag: 0, shift: -1, scale: 1 },
    ];
    const spans = spanLengths.map((length, k) => ({ start: 40 + 301 * k, end: 40 + 301 * k + length }));
    const rows = spans.flatMap(({ start, end }) => range(start, end));
    const columns = features.map(({ values, lag, shift, scale }) =>
      rows.map((t) => (values[t - lag] - shift) * scale),
    );
    const [ones, target] = [rows.map(() => 1), columns.pop()!];
    const product = (a: number[], b: number[]) => sum(a, (value, row) => value * b[row]);
    const { gram, cross, freeGram } = laggedMoments(features, spans);
    const found = [
      ...gram.entries,
      ...cross.flatMap((each) => [...each]),
      ...freeGram.flatMap((each) => [...each]),
    ];
    const expected = [
      ...columns.flatMap((a, i) => columns.map((_, k) => (k <= i ? product(a, columns[i - k]) : 0))),
      ...[ones, target].flatMap((free) => columns.map((column) => product(free, column))),
      ...[ones, target].flatMap((a) => [ones, target].map((b) => product(a, b))),
    ];
    expect(Math.max(...expected.map((value, k) => Math.abs(found[k] - value)))).toBeLessThan(1e-8);
  };
  fc.assert(fc.property(fc.nat(25), fc.nat(6), lengths, check), { numRuns: 50 });
  check(12, 0, [19_000]);
});

it('a lag that holds only zeros has a sum of squares of exactly 0', () => {
  const values = new Float64Array(200);
  values.set([0.1, 0.7, 0.3], 196);
  const features = [...range(1, 13), 0].map((lag) => ({ values, lag, shift: 0, scale: 1 }));
  const { gram } = laggedMoments(features, [{ start: 20, end: 200 }]);
  expect(range(3, 12).map((j) => gram.entries[j * gram.width])).toEqual(new Array(9).fill(0));
});

it('a fit on lags of a panel with holes equals that on the same lags given as inputs', () => {
  const series = range(3).map((k) => x.slice(500 * k, 500 * k + 400).with(100 + 40 * k, NaN));
  const lagOf = (lag: number) => series.map((values) => values.map((_, t) => values[t - lag] ?? NaN));
  const inputs = Object.fromEntries(range(1, 16).map((lag) => [`lag ${lag}`, lagOf(lag)]));
  const [own, given] = [{ lags: 15 }, { inputs }].map((options) =>
    fit(series, { ...options, model: 'linear', lambda: 0.01 }).coefficients.map(({ estimate }) => estimate),
  );
  expect(own).toEqual(given.map((estimate) => expect.closeTo(estimate, 9)));
});
