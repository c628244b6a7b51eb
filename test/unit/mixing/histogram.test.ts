import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  histogramEstimate,
  type HistogramSettings,
} from '../../../server/statistics/mixing/histogram/estimate';
import { publishedSchedule } from '../../../server/statistics/mixing/histogram/schedule';
import { type Series, unbrokenSeries } from '../../../server/statistics/series/series';
import { autoregression, type Process, simulate } from '../../simulate/processes';
import { reportOn } from '../../tables';

function naiveBins(values: number[], { bins, binning }: HistogramSettings) {
  const present = values.filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
  if (new Set(present).size <= bins) return values;
  const [min, max] = [present[0], present.at(-1)!];
  return values.map((value) => {
    if (Number.isNaN(value)) return NaN;
    if (binning === 'width') return Math.min(bins - 1, Math.floor(((value - min) / (max - min)) * bins));
    return Math.floor(((present.indexOf(value) + present.lastIndexOf(value)) * bins) / (2 * present.length));
  });
}

/** Equation 4 as it is written: a sum over every pair of cells. */
function naiveBeta(columns: Series[], settings: HistogramSettings, lags: number) {
  const { window } = settings;
  const binned = columns.map(({ values }) => naiveBins([...values], settings));
  const windows = columns[0].runs.map(({ start, end }) =>
    Array.from({ length: Math.max(0, end - start - window + 1) }, (_, t) =>
      binned.flatMap((bins) => bins.slice(start + t, start + t + window)).join(),
    ),
  );
  const shares = (keys: string[]) => {
    const kept = keys.filter((key) => !key.includes('NaN'));
    return kept.reduce((map, key) => map.set(key, (map.get(key) ?? 0) + 1 / kept.length), new Map());
  };
  const marginal = shares(windows.flat());
  return Array.from({ length: lags }, (_, i) => {
    const joint = shares(
      windows.flatMap((run) => run.slice(i + window).map((late, t) => `${run[t]}|${late}`)),
    );
    let distance = 0;
    for (const [past, p] of marginal)
      for (const [future, q] of marginal) distance += Math.abs((joint.get(`${past}|${future}`) ?? 0) - p * q);
    return joint.size ? distance / 2 : NaN;
  });
}

function expectNaive(columns: Series[], settings: HistogramSettings, lags: number) {
  const expected = naiveBeta(columns, settings, lags).map((beta) =>
    Number.isNaN(beta) ? NaN : expect.closeTo(beta, 10),
  );
  expect(histogramEstimate(columns, settings, lags).beta).toEqual(expected);
}

describe('the published estimator', () => {
  const binning = fc.constantFrom('width' as const, 'quantile' as const);

  it('gives (4/9)·2⁻ᵃ for the two-state chain', () => {
    const chain: Process = {
      kind: 'chain',
      transition: [
        [0.5, 0.5],
        [1, 0],
      ],
    };
    const { beta } = reportOn(simulate(chain, 200_000, 1), { method: 'histogram', window: 1, maxLag: 5 });
    beta.forEach((value, i) => expect(value).toBeCloseTo((4 / 9) * 2 ** -(i + 1), 2));
  });

  it('equals a naive count with ties, missing values, breaks and joint columns', () => {
    const cell = fc.oneof(
      { weight: 20, arbitrary: fc.integer({ min: -40, max: 40 }) },
      { weight: 1, arbitrary: fc.constant(NaN) },
    );
    const rows = fc.array(fc.tuple(cell, cell), { minLength: 12, maxLength: 90, size: 'max' });
    const settings = fc.record({
      window: fc.integer({ min: 1, max: 4 }),
      bins: fc.integer({ min: 2, max: 50 }),
      binning,
    });
    fc.assert(
      fc.property(rows, settings, fc.nat(11), fc.boolean(), (rows, settings, cut, joint) => {
        const runs = [
          { start: 0, end: cut, group: 0 },
          { start: cut, end: rows.length, group: 1 },
        ].slice(cut ? 0 : 1);
        const columns = (joint ? [0, 1] : [0]).map((j) => ({
          values: Float64Array.from(rows, (row) => row[j]),
          runs,
        }));
        expectNaive(columns, settings, 6);
      }),
    );
  });

  it('equals a naive count on series long enough for packed counting', () => {
    const settings = fc.record({
      window: fc.integer({ min: 1, max: 2 }),
      bins: fc.integer({ min: 2, max: 3 }),
      binning,
    });
    fc.assert(
      fc.property(fc.nat(), settings, (seed, settings) => {
        const values = simulate(autoregression(0.8), (settings.window > 1 ? 9000 : 2500) + (seed % 7), seed);
        expectNaive([unbrokenSeries(values.map((x, t) => (t % 97 === 5 ? NaN : x)))], settings, 7);
      }),
      { numRuns: 10 },
    );
  });

  it('takes window and bins from Lemma 4.1', () => {
    // W(log 1000) = 1.5155, so d = 4.55 and 1/h = 4.56.
    expect(publishedSchedule(1000)).toEqual({ window: 4, bins: 5 });
  });

  it('draws the noise floor that white noise reaches, and labels its bound as plugged in', () => {
    const { beta, floor, histogram, verdict } = reportOn(simulate(autoregression(), 10_000, 2), {
      method: 'histogram',
    });
    expect(beta[0]).toBeGreaterThan(0.6);
    expect(floor[0]).toBeCloseTo(beta[0], 1);
    expect(histogram!.bound.sentence).toMatch(/plugged in/);
    expect(verdict).toBe('independent');
  });

  it('needs no table of bins^(2d) cells', () => {
    const values = simulate(autoregression(), 2000, 3);
    const { beta } = reportOn(values, { method: 'histogram', window: 32, bins: 65_536, maxLag: 2 });
    // Every window is then unique, so the joint and the product hardly overlap.
    expect(beta[0]).toBeGreaterThan(0.999);
  });

  it('counts categories as they are', () => {
    const cycle = Array.from({ length: 3000 }, (_, t) => ['rain', 'sun', 'fog'][t % 3]);
    expect(reportOn(cycle, { method: 'histogram', window: 1, bins: 2, maxLag: 1 }).beta[0]).toBeCloseTo(
      2 / 3,
      3,
    );
  });
});
