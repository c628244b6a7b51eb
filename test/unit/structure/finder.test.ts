import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { calendarPhase } from '../../../server/statistics/structure/calendar';
import { decomposerOf, findStructure } from '../../../server/statistics/structure/decompose';
import { NO_STRUCTURE } from '../../../server/statistics/structure/structure';
import { autoregression, randomSource, simulate, unitAr } from '../../simulate/processes';

const [HOUR, DAY] = [3_600_000, 86_400_000];
const wave = (t: number, period: number) => Math.sin((2 * Math.PI * t) / period);
const over = (n: number, signal: (t: number, noise: number) => number, rho = 0.5, seed = 1) =>
  unitAr(rho, n, seed).map((noise, t) => signal(t, noise));
const every = (step: number, n: number) =>
  Float64Array.from({ length: n }, (_, t) => Date.UTC(2016, 0, 1) + t * step);
const decompose = (values: Float64Array, times: Float64Array | null = null) =>
  decomposerOf(unbrokenSeries(values), times)({});
const periodsOf = (values: Float64Array, times?: Float64Array) =>
  findStructure(values, times).seasons.map(({ period }) => period);
const namesOf = (values: Float64Array, times: Float64Array) =>
  findStructure(values, times).seasons.map(({ calendar, period }) => calendar ?? period);
const walk = (n: number, seed: number) => {
  let level = 0;
  return unitAr(0, n, seed).map((step) => (level += step));
};
const rootMeanSquare = (values: Float64Array) =>
  Math.sqrt(values.reduce((sum, x) => sum + x * x, 0) / values.length);

describe('seasons', () => {
  it.each<[string, (t: number) => number, number[]]>([
    ['two that share no harmonic', (t) => 2 * wave(t, 24) + wave(t, 175), [24, 175]],
    ['one within another', (t) => 3 * wave(t, 24) + wave(t, 168), [24, 168]],
    ['two with a common multiple', (t) => 2 * wave(t, 24) + 2 * wave(t, 36), [24, 36]],
    ['one whose second harmonic is the stronger', (t) => wave(t, 12) + 3 * wave(t, 6), [12]],
    ['an alternation', (t) => t % 2, [2]],
    ['a spike every 50 rows', (t) => (t % 50 ? 0 : 8), [50]],
    ['a square wave', (t) => 2 * Math.sign(wave(t + 0.5, 40)), [40]],
    ['one under a steep trend', (t) => t + wave(t, 7), [7]],
  ])('finds %s', (_, signal, periods) => {
    expect(periodsOf(over(4000, (t, noise) => signal(t) + noise))).toEqual(periods);
  });

  it.each([7.3, 29.53, 365.25])('finds a sawtooth of %f rows to a thousandth', (period) => {
    const found = periodsOf(over(6000, (t, noise) => 4 * ((t / period) % 1) + noise));
    expect(found.map((each) => each / period)).toEqual([expect.closeTo(1, 2.7)]);
  });

  it('follows a season that changes slowly, and leaves the noise', () => {
    const noise = unitAr(0.5, 6000, 2);
    const { structure, remainder } = decompose(
      noise.map((x, t) => x + (4 + 3 * wave(t, 4000)) * wave(t, 24)),
    );
    expect(structure.seasons).toMatchObject([{ period: 24, changing: true }]);
    expect(rootMeanSquare(remainder.values.map((x, t) => x - noise[t]))).toBeLessThan(0.3);
  });

  it('evens out a season of the spread', () => {
    const noise = unitAr(0.5, 5000, 3);
    const { structure, remainder } = decompose(noise.map((x, t) => x * (1 + 0.6 * wave(t, 48))));
    expect(structure.seasons).toMatchObject([{ period: 48, inLevel: false, inSpread: true }]);
    expect(rootMeanSquare(remainder.values.map((x, t) => x - noise[t]))).toBeLessThan(0.15);
  });

  it('takes a cycle that drifts in phase for memory', () => {
    const resonance = autoregression(2 * 0.98 * Math.cos((2 * Math.PI) / 25), -(0.98 ** 2));
    const found = [1, 2, 3, 4, 5, 6].flatMap((seed) => periodsOf(simulate(resonance, 3000, seed)));
    expect(found).toEqual([]);
  });

  it('leaves faint noise, and nothing of an exact cycle', () => {
    const noise = unitAr(0.5, 1000, 4);
    const remainderOf = (size: number) =>
      decompose(noise.map((x, t) => size * x + noise[t % 25])).remainder.values;
    expect(rootMeanSquare(remainderOf(1e-4).map((x, t) => 1e4 * x - noise[t]))).toBeLessThan(0.3);
    expect(rootMeanSquare(remainderOf(0))).toBe(0);
  });

  it('counts only the rows that hold values', () => {
    const values = over(9400, (t, noise) => (t < 900 ? 2 * wave(t, 24) + noise : NaN));
    expect(findStructure(values, every(HOUR, 9400))).toMatchObject({
      trend: false,
      seasons: [{ calendar: 'day' }],
      shifts: [],
    });
  });

  it('is not disturbed by wild values and holes', () => {
    const { uniform } = randomSource(4);
    const values = over(3000, (t, noise) =>
      uniform() < 0.3 || (t > 900 && t < 1100)
        ? NaN
        : t % 701 === 5
          ? 1e6
          : 2 * wave(t, 24) + t / 500 + noise,
    );
    expect(findStructure(values)).toMatchObject({
      trend: true,
      differenced: false,
      seasons: [{ period: 24 }],
      shifts: [],
    });
  });
});

describe('with dates', () => {
  it('names the week and the year, which is 365.25 days', () => {
    const values = over(1826, (t, noise) => (t % 7 > 4 ? 2 : 0) + 3 * wave(t, 365.25) + noise);
    expect(findStructure(values, every(DAY, 1826)).seasons).toMatchObject([
      { calendar: 'week', period: 7 },
      { calendar: 'year', period: 365.25 },
    ]);
  });

  it('takes little more than one year for a season, not a shift', () => {
    const values = over(9400, (t, noise) => 2 * wave(t, 24) + 4 * wave(t, 8766) + noise, 0.9);
    expect(findStructure(values, every(HOUR, 9400))).toMatchObject({
      seasons: [{ calendar: 'day' }, { calendar: 'year' }],
      shifts: [],
      differenced: false,
    });
  });

  it('finds the turn of the month, whatever its length', () => {
    const times = every(DAY, 1500);
    const turns = (t: number) => [0, 1].some((ahead) => new Date(times[t] + ahead * DAY).getUTCDate() === 1);
    const noise = unitAr(0, 1500, 5);
    const { structure, remainder } = decompose(
      noise.map((x, t) => x + (turns(t) ? 10 : 0)),
      times,
    );
    expect(structure.seasons).toMatchObject([{ calendar: 'month' }]);
    expect(rootMeanSquare(remainder.values.map((x, t) => x - noise[t]))).toBeLessThan(0.3);
  });

  it('counts a week of business days as five rows, also across holidays', () => {
    const times = every(DAY, 1400).filter((time, t) => new Date(time).getUTCDay() % 6 && t % 53);
    const values = over(times.length, (t, noise) => (new Date(times[t]).getUTCDay() === 5 ? 2 : 0) + noise);
    expect(findStructure(values, times).seasons).toMatchObject([{ calendar: 'week', period: 5 }]);
  });

  it.each([12, 25, 175])('does not give the calendar a cycle of %i hours', (period) => {
    expect(
      namesOf(
        over(4000, (t, noise) => 2 * wave(t, period) + noise),
        every(HOUR, 4000),
      ),
    ).toEqual([period]);
  });

  it('gives the phase within the month and the year', () => {
    expect(calendarPhase('month', Date.UTC(2023, 1, 15))).toBe(0.5);
    expect(calendarPhase('year', Date.UTC(1968, 6, 2))).toBe(0.5);
  });
});

describe('the level', () => {
  it('places shifts beside a trend to the row', () => {
    const values = over(3000, (t, noise) => t / 600 + (t >= 1000 ? 6 : 0) - (t >= 2222 ? 40 : 0) + noise);
    expect(findStructure(values)).toMatchObject({ trend: true, differenced: false, shifts: [1000, 2222] });
  });

  it('finds a level that leaves and returns', () => {
    expect(findStructure(over(3000, (t, noise) => (t >= 1200 && t < 1700 ? 6 : 0) + noise))).toMatchObject({
      trend: false,
      shifts: [1200, 1700],
    });
  });

  it('leaves the noise of a curve that dwarfs it', () => {
    const noise = unitAr(0.5, 4000, 6);
    const { remainder } = decompose(noise.map((x, t) => x + 300 * (t / 4000 - 0.3) ** 2));
    expect(rootMeanSquare(remainder.values.map((x, t) => x - noise[t]))).toBeLessThan(0.3);
  });

  it('tells a burn-in from an early shift', () => {
    const { burnIn } = findStructure(over(3000, (t, noise) => 20 * Math.exp(-t / 50) + noise));
    // The transient is down to half a standard deviation after 184 rows.
    expect(burnIn).toBeGreaterThan(184);
    expect(burnIn).toBeLessThan(400);
    expect(findStructure(over(3000, (t, noise) => (t < 400 ? 8 : 0) + noise))).toMatchObject({
      burnIn: 0,
      shifts: [400],
    });
  });

  it('never passes a random walk off as a trend', () => {
    for (let seed = 0; seed < 20; seed++)
      expect(findStructure(walk(600, seed))).toMatchObject({ trend: false, shifts: [], seasons: [] });
  });

  it('takes log returns of a price', () => {
    const logs = walk(2000, 7).map((x) => 0.03 * x);
    const { structure, remainder } = decompose(logs.map(Math.exp));
    expect(structure).toMatchObject({ log: true, differenced: true });
    expect(remainder.values[100]).toBeCloseTo(logs[100] - logs[99], 8);
  });

  it('takes logs only where the parts multiply', () => {
    const parts = (t: number, noise: number) => t / 500 + 0.3 * wave(t, 12) + 0.1 * noise;
    expect(findStructure(over(1000, parts).map(Math.exp))).toMatchObject({
      log: true,
      trend: true,
      seasons: [{ period: 12, inSpread: false }],
    });
    expect(findStructure(over(1000, parts).map((x) => x + 1)).log).toBe(false);
  });
});

describe('any series', () => {
  it('has nothing removed if it is stationary', () => {
    for (const rho of [-0.6, 0, 0.5, 0.9])
      expect(findStructure(unitAr(rho, 2000, 8), every(HOUR, 2000))).toEqual(NO_STRUCTURE);
  });

  it('is taken apart alike whatever was tried on it before', () => {
    const series = unbrokenSeries(over(600, (t, noise) => 2 * wave(t, 20) + t / 100 + (1 + t / 200) * noise));
    const decomposer = decomposerOf(series, null);
    for (const choices of [
      {},
      { spread: 'trend' },
      { trend: 'walk' },
      { trend: 'walk', spread: 'trend' },
    ] as const)
      expect(decomposer(choices)).toEqual(decomposerOf(series, null)(choices));
  });

  it('has the same structure in any unit', () => {
    const values = over(1500, (t, noise) => 2 * wave(t, 20) + (t >= 600 ? 5 : 0) + noise);
    for (const scale of [1e-100, -3, 1e100])
      expect(findStructure(values.map((x) => scale * x))).toMatchObject({
        seasons: [{ period: 20 }],
        shifts: [600],
      });
  });

  it('is taken apart into numbers, and only a walk, a burn-in or logs cost it any', () => {
    const cell = fc.oneof(
      { arbitrary: fc.integer({ min: -3, max: 3 }), weight: 6 },
      fc.constant(NaN),
      fc.double({ min: -1e9, max: 1e9, noNaN: true }),
    );
    const shape = fc.record({
      slope: fc.constantFrom(0, 1, 1e6),
      size: fc.constantFrom(0, 5, 1e4),
      step: fc.constantFrom(0, HOUR, DAY, 30.44 * DAY),
    });
    fc.assert(
      fc.property(
        fc.array(cell, { minLength: 1, maxLength: 200, size: 'max' }),
        shape,
        (cells, { slope, size, step }) => {
          const values = Float64Array.from(cells, (x, t) => x + slope * t + size * wave(t, 6));
          const { structure, remainder } = decompose(values, step ? every(step, values.length) : null);
          const kept = (t: number) =>
            t >= structure.burnIn && !Number.isNaN(values[t] + (structure.differenced ? values[t - 1] : 0));
          expect(remainder.values.every((x, t) => Number.isFinite(x) === kept(t))).toBe(true);
        },
      ),
      { numRuns: 80 },
    );
  });
});
