import { describe, expect, it } from 'vitest';
import { boundedMemory } from '../../../server/analysis/memory';
import { analysis } from '../../../server/analysis/mixing/analysis';
import type { MixingOptions } from '../../../server/contract/options/mixing';
import { mixing } from '../../../server/statistics';
import { silentContext } from '../../context';
import { randomSource, unitAr } from '../../simulate/processes';
import { reportOn, tableOf } from '../../tables';

const wave = (t: number, period: number) => Math.sin((2 * Math.PI * t) / period);
const days = (n: number) =>
  Array.from({ length: n }, (_, t) => new Date(Date.UTC(2016, 0, 1 + t)).toISOString().slice(0, 10));
const noise = unitAr(0.5, 1500, 1);
const values = noise.map((x, t) => x + t / 300 + 2 * wave(t, 24) + (t >= 900 ? 6 : 0));
/** β of an AR(1) with a correlation of 0.5 falls to 0.01 at lag 5. */
const aboutFive = expect.toSatisfy((rows: number) => rows >= 3 && rows <= 10);

describe('the report', () => {
  const report = reportOn(values);

  it('describes the series as given, and answers for its remainder', () => {
    expect(report).toMatchObject({
      blocks: null,
      structure: { log: false, differenced: false, trend: true, seasons: [24], shifts: [900], burnIn: 0 },
      remainder: { verdict: 'mixing', blocks: { thinning: aboutFive }, remainder: null },
    });
    expect(report.remainder!.summary).toMatch(
      /^A trend, a level shift and a cycle of 24 rows explain 9\d% of it\. What remains forgets/,
    );
    expect(report.structurePlots.map(({ id }) => id)).toEqual(['series', 'season 1', 'remainder']);
  });

  it("equals the library's", () => {
    const { structure, remainder } = mixing(values);
    expect([structure, remainder!.beta]).toEqual([report.structure, report.remainder!.beta]);
  });

  it('has no remainder for a stationary series, or when asked for the series as recorded', () => {
    expect(reportOn(noise)).toMatchObject({
      remainder: null,
      removed: null,
      structure: { trend: false, seasons: [] },
    });
    expect(reportOn(values, { structure: 'none' })).toMatchObject({
      remainder: null,
      verdict: report.verdict,
    });
  });

  it('lets each part be switched off', () => {
    expect(report.removedParts.map(({ label }) => label)).toEqual(['trend', 'shift at 900', '24 rows']);
    for (const { label, without } of report.removedParts)
      expect(reportOn(values, without).removedParts.map((part) => part.label)).not.toContain(label);
  });

  it('removes the parts that are given', () => {
    const { structure } = reportOn(
      noise,
      { seasons: ['10.5', 'week'], shifts: ['300'], trend: 'smooth' },
      { date: days(1500) },
    );
    expect(structure).toMatchObject({ seasons: [7, 10.5], shifts: [300], trend: true });
  });

  it.each<[MixingOptions, RegExp]>([
    [{ seasons: ['fortnight'] }, /Seasons must be lengths/],
    [{ seasons: ['week'] }, /needs dates/],
    [{ seasons: ['2000'] }, /longer than the series/],
    [{ shifts: ['1.5'] }, /whole numbers/],
    [{ shifts: ['1500'] }, /beyond the series/],
    [{ log: 'yes' }, /Logs need positive values/],
    [{ structure: 'none', trend: 'walk' }, /has an effect only when/],
  ])('refuses %j', (options, message) => {
    expect(() => reportOn(noise, options)).toThrow(message);
  });

  it('exports parts that add up to the series', () => {
    const { header, rows } = analysis
      .run(tableOf({ x: values }), {}, { ...silentContext, remember: boundedMemory() })
      .tables.parts();
    expect(header).toEqual(['row', 'line', 'value', 'level', 'season_24', 'remainder']);
    const errors = [...rows()].map((row) =>
      (row as number[]).slice(3).reduce((sum, part) => sum - part, row[2] as number),
    );
    expect(errors).toEqual(Array(1500).fill(expect.closeTo(0, 9)));
  });

  it('gives a year as 365.25 days, also as recorded', () => {
    const yearly = noise.map((x, t) => x + 3 * wave(t, 365.25));
    for (const structure of ['auto', 'none'] as const)
      expect(reportOn(yearly, { structure }, { date: days(1500) }).period).toBe(365.25);
  });

  it('offers no remedy that does not help', () => {
    const twoCycles = noise.map((x, t) => x + 3 * wave(t, 24) + 3 * wave(t, 175));
    expect(reportOn(twoCycles, { structure: 'none' })).toMatchObject({ verdict: 'periodic', remedies: [] });
  });
});

describe('columns that are not continuous', () => {
  const { uniform } = randomSource(2);
  const chance = (t: number) => 0.4 + 0.35 * wave(t, 30);
  const drawn = <T>(cell: (t: number) => T) => Array.from({ length: 2000 }, (_, t) => cell(t));

  it.each<[string, (number | string)[]]>([
    ['rain', drawn((t) => (uniform() < chance(t) ? -Math.log(uniform()) : 0))],
    ['small counts', drawn((t) => [0, 0, 0].filter(() => uniform() < chance(t)).length)],
    ['categories', drawn((t) => (uniform() < chance(t) ? 'sun' : uniform() < 0.5 ? 'fog' : 'rain'))],
  ])('leave independent rows once the season of %s is removed', (_, column) => {
    expect(reportOn(column)).toMatchObject({
      structure: { seasons: [30] },
      remainder: { verdict: 'independent' },
    });
  });
});

it('gives categories that never settle a reason, and no differences', () => {
  const column = unitAr(0.998, 600, 6).map((x, t) => 4 * x + wave(t, 12));
  const report = reportOn([...column].map((x) => `level${Math.round(x)}`));
  expect(report.structure).toMatchObject({ differenced: false, spreadTrend: false });
  expect((report.remainder ?? report).summary).toMatch(/not stationary|too short|forgets/i);
});

describe('several series', () => {
  it('each have their own structure', () => {
    const panel = [12, 20].map((period, k) =>
      unitAr(0.5, 1000, k + 3).map((x, t) => x + 3 * wave(t, period)),
    );
    expect(mixing(panel, { chains: false })).toMatchObject({
      structure: { seasons: [12, 20], groups: [{ seasons: [12] }, { seasons: [20] }] },
      remainder: { blocks: { thinning: aboutFive } },
    });
  });

  it('lose a burn-in if they are chains, and are never differenced', () => {
    const chains = [0, 1, 2, 3].map((k) => unitAr(0.5, 800, k + 5).map((x, t) => x + 30 * Math.exp(-t / 30)));
    expect(mixing(chains)).toMatchObject({
      structure: { burnIn: expect.toSatisfy((rows: number) => rows > 90) },
      remainder: { verdict: 'mixing' },
    });
    const lost = [0, 1, 2, 3].map((k) => unitAr(0.999, 400, k + 9));
    const report = reportOn(
      lost.flatMap((chain) => [...chain]),
      {},
      { chain: lost.flatMap((chain, k) => [...chain].fill(k + 1)) },
    );
    expect(report.structure.differenced).toBe(false);
    expect(report.remedies.flatMap(({ options }) => options.transforms)).not.toContain('difference');
  });
});
