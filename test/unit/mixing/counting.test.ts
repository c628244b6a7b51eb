import { mean, range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { thinningInterval } from '../../../server/statistics/blocks/thinning';
import { countDependence } from '../../../server/statistics/mixing/counting/count-lags';
import { countedCurve } from '../../../server/statistics/mixing/counting/counted-curve';
import { firstLagWhere } from '../../../server/statistics/mixing/curve';
import { estimateMixing } from '../../../server/statistics/mixing/estimate';
import { linearCurve } from '../../../server/statistics/mixing/gaussian/linear-curve';
import { scoresOf } from '../../../server/statistics/mixing/scores';
import { refute } from '../../../server/statistics/mixing/support';
import { solvePositive } from '../../../server/statistics/numerics/solve-positive';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { scorePath } from '../../bench/accuracy/curve-score';
import { curveSets } from '../../bench/accuracy/curves';
import { halvesAgree } from '../../bench/accuracy/halves';
import { autoregression, randomSource, simulate } from '../../simulate/processes';
import { reportOn } from '../../tables';

const { textbook, wide, tuning, unseen } = curveSets;
const known = (name: string) => [...wide, ...tuning, ...textbook].find((each) => each.name === name)!;
const estimateOf = (values: Float64Array) => estimateMixing(unbrokenSeries(values));

describe('outside the fitted families', () => {
  it.each([...wide, ...tuning, ...unseen])('is near the true curve of $name', (process) => {
    const { error } = scorePath(process.beta, simulate(process, 6000, 1));
    // A fifth of the mean β, and the noise of this many rows.
    expect(error).toBeLessThan(0.2 * mean(process.beta.slice(0, 30))! + 0.008);
  });

  it('keeps the long memory of spells with Pareto lengths', () => {
    const verdicts = range(3).map(
      (seed) => estimateOf(simulate({ kind: 'renewal', tail: 1.6 }, 20_000, seed)).verdict,
    );
    expect(verdicts.filter((verdict) => verdict === 'slow').length).toBeGreaterThan(1);
  });

  it('says that no model fits, and only then', () => {
    const reports = ['switching-ar', 'ar1-0.5'].map((name) => reportOn(simulate(known(name), 3000, 1)));
    expect(reports.map(({ modelFits, basis }) => [modelFits, /No model fits/.test(basis)])).toEqual([
      [false, true],
      [true, false],
    ]);
  });

  it.each(['fold', 'ar1-0.9'])('bounds the β of %s from below, and closely', (name) => {
    const { lowerBound } = reportOn(simulate(known(name), 6000, 2));
    for (const lag of [1, 2, 3]) {
      expect(lowerBound[lag - 1]).toBeLessThan(known(name).beta[lag - 1]);
      expect(lowerBound[lag - 1]).toBeGreaterThan(0.75 * known(name).beta[lag - 1]);
    }
  });
});

describe('the counted curve', () => {
  it('hardly moves when a far count crosses two standard errors', () => {
    const memoryWith = (last: number) => {
      const counts = [0.4, 0.3, 0.25, last, 0.09].map((heldOut, k) => ({
        lag: 10 * 2 ** k,
        heldOut,
        inSample: heldOut,
        standardError: 0.07,
      }));
      const curve = countedCurve(counts, false);
      return firstLagWhere((lag) => curve.at(lag) < 0.01, 10_000);
    };
    expect(memoryWith(0.141) / memoryWith(0.139)).toBeLessThan(1.3);
  });

  it('does not overshoot for two values', () => {
    const process = known('two-state');
    const found = mean(range(4), (seed) =>
      estimateOf(simulate(process, 30_000, seed + 1)).support!.counted.at(1),
    )!;
    expect(Math.abs(found / process.beta[0] - 1)).toBeLessThan(0.04);
  });
});

describe('the band', () => {
  it.each([
    ['textbook', ['ar1-0.9', 'ar2-cycle', 'sticky-three-state']],
    ['other', ['sign-switch', 'fold', 'leverage-garch']],
  ])('holds the truth about nine times in ten for %s processes, and is narrow', (_, names) => {
    const scores = names
      .map(known)
      .flatMap((process) => range(12).map((seed) => scorePath(process.beta, simulate(process, 1000, seed))));
    expect(mean(scores, ({ coverage }) => coverage)).toBeGreaterThan(0.8);
    expect(mean(scores, ({ width }) => width)).toBeLessThan(0.16);
  });

  it('tells halves of one process from halves of two', () => {
    const [weak, strong] = [0.3, 0.9].map((phi) => simulate(autoregression(phi), 2000, 1));
    const agree = [strong, Float64Array.from([...weak, ...strong])].map((values) =>
      halvesAgree(unbrokenSeries(values)),
    );
    expect(agree).toEqual([true, false]);
  });
});

describe('invented dependence', () => {
  it('finds none in noise of any shape', () => {
    const shapes = [
      (x: number) => x,
      (x: number) => Number(x > 1.5),
      (x: number) => Math.max(0, x),
      Math.round,
    ];
    const found = shapes.flatMap((shape, k) =>
      range(15).filter(
        (seed) => estimateOf(simulate(autoregression(), 600, 100 * k + seed).map(shape)).sources.length,
      ),
    );
    expect(found.length).toBeLessThan(3);
  });

  it('gives rain no long tail', () => {
    // The truth is 9.
    const intervals = range(16).map((seed) =>
      thinningInterval(estimateOf(simulate(known('rain'), 1000, seed)).curve, 1000),
    );
    expect(Math.max(...intervals)).toBeLessThan(27);
  });

  it('refutes a long autoregression that held-out rows do not bear out', () => {
    const modelAt = (lag: number) => {
      const curve = linearCurve({ ar: [...new Array(lag - 1).fill(0), 0.3], ma: [], d: 0 }, 365);
      return { description: '', evidence: 5, curve: () => curve };
    };
    const { coded } = scoresOf(unbrokenSeries(simulate(autoregression(0.3), 365, 1)));
    const refuted = [1, 21]
      .map(modelAt)
      .map((model) => refute(countDependence(coded, model.curve())!, model));
    expect(refuted).toEqual([false, true]);
  });

  it('a few holes neither keep a Gaussian model from being borne out nor hide calm and wild spells', () => {
    const gaussian = ['ar1-0.9', 'garch'].map((name) => {
      const values = simulate(known(name), 30_000, 1).map((x, t) => (t % 500 ? x : NaN));
      return estimateOf(values).support!.gaussian;
    });
    expect(gaussian).toEqual([true, false]);
  });

  it('takes no regular holes for a cycle', () => {
    const values = simulate(known('ar1-0.9'), 20_000, 1).map((x, t) => (t % 7 > 4 ? NaN : x));
    expect(estimateOf(values).curve.at(21)).toBeLessThan(2 * known('ar1-0.9').beta[20]);
  });

  it('still counts across random holes', () => {
    const { uniform } = randomSource(1);
    const values = simulate(known('tent-at-lag-7'), 6000, 1).map((x) => (uniform() < 0.05 ? NaN : x));
    expect(estimateOf(values).curve.at(1)).toBeGreaterThan(0.8 * known('tent-at-lag-7').beta[0]);
  });
});

describe('singular matrices', () => {
  it('give no solution', () => {
    expect(solvePositive(() => 1, [1, 2], 0)).toBeNull();
    expect(solvePositive((i, j) => (i === j ? 2 : 1), [4, 5], 0)).toEqual([
      expect.closeTo(1),
      expect.closeTo(2),
    ]);
  });

  it('leave a nearly deterministic series its fall', () => {
    // (1 − 0.995·B)⁴: the correlation at lag a is about e^(−0.005a) times a cubic in a.
    const r = 0.995;
    const curve = linearCurve({ ar: [4 * r, -6 * r ** 2, 4 * r ** 3, -(r ** 4)], ma: [], d: 0 }, 100_000);
    expect(curve.at(1)).toBeGreaterThan(0.95);
    expect(curve.at(3000)).toBeLessThan(0.01);
  });
});
