import { deviation, mean, quantile, range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analysis, columns } from '../../../server/analysis/columns/analysis';
import { overview } from '../../../server/analysis/columns/overview';
import { hoverText } from '../../../server/lsp/hover-text';
import * as library from '../../../server/statistics';
import { tailEss } from '../../../server/statistics/blocks/effective-sample-size';
import { rankHistograms } from '../../../server/statistics/chains/rank-histograms';
import { seriesFrom } from '../../../server/statistics/library/input';
import { rankingOf } from '../../../server/statistics/numerics/ranks';
import { groupsOf } from '../../bench/accuracy/verdict-group-cases';
import { silentContext } from '../../context';
import { unitAr } from '../../simulate/processes';
import { tableOf } from '../../tables';

const joined = (chains) => chains.flatMap((draws) => [...draws]);
const drawsTable = (named, label = (chain) => chain + 1) =>
  tableOf({
    chain: Object.values(named)[0].flatMap((draws, chain) => [...draws].map(() => label(chain))),
    ...Object.fromEntries(Object.entries(named).map(([name, chains]) => [name, joined(chains)])),
  });
const reportOf = (table, options = {}) => columns(table, options, silentContext);

const fast = groupsOf(4, 600, 0, 1);
const slow = groupsOf(4, 600, 0.5, 2);

describe('the table of a sampler', () => {
  it('gives the estimates, and the standard error that theory does', () => {
    const [row] = reportOf(drawsTable({ slow })).series;
    const draws = joined(slow);
    expect([row.mean, row.sd, row.q5, row.median, row.q95]).toEqual(
      [mean(draws), deviation(draws), ...[0.05, 0.5, 0.95].map((p) => quantile(draws, p))].map((value) =>
        expect.closeTo(value, 10),
      ),
    );
    expect(row.standardError / Math.sqrt(3 / 2400)).toBeCloseTo(1, 0.6);
  });

  it('has a tail ESS that sees spells in one tail which the centre does not have', () => {
    // Spells of 10 draws fill the top 5%, so being there has an integrated time of 10.
    const draws = unitAr(0, 8000, 1).map((x, t) =>
      Math.abs(Math.sin(Math.floor(t / 10) ** 2)) < 0.078 ? x + 10 : x,
    );
    const series = seriesFrom(draws);
    expect(Math.abs(Math.log(tailEss(series, rankingOf(series.values)) / 800))).toBeLessThan(0.3);
  });

  it('thins by the slowest column once all have converged', () => {
    const { gap, summary } = reportOf(drawsTable({ fast, slow }));
    expect(gap).toMatchObject({ slowest: 'slow', safeFor: 2 });
    expect([4, 5, 6]).toContain(gap.thinning);
    expect(summary).toMatch(/safe for both columns/);
  });

  it('calls nothing safe while R-hat objects to a column, and draws that one', () => {
    const drifting = groupsOf(4, 600, 0.95, 3);
    const { gap, summary, plots, series: rows } = reportOf(drawsTable({ fast, drifting }));
    expect(rows[1]).toMatchObject({ verdict: 'mixing', converged: false });
    expect(gap).toBeNull();
    expect(summary).toMatch(/^Not converged: R-hat is above 1.01 for 1 of the 2 columns/);
    expect(plots.map(({ title }) => title)).toEqual(['Traces of drifting', 'Ranks of drifting']);
    expect(plots[0].layers.map(({ y }) => y)).toEqual(drifting.map((draws) => [...draws]));
  });

  it('offers to drop the longest burn-in from all columns', () => {
    const late = groupsOf(4, 600, 0, 4, (x, t) => x + 30 * Math.exp(-t / 15));
    const table = drawsTable({ fast, late });
    const { remedies, gap } = reportOf(table);
    expect(gap).toBeNull();
    expect(reportOf(table, remedies[0].options).gap).toMatchObject({ thinning: 1, safeFor: 2 });
  });

  it("lists lp__ and leaves out the sampler's other columns", () => {
    const { series: rows } = reportOf(drawsTable({ lp__: fast, energy__: slow, theta: slow }));
    expect(rows.map(({ column }) => column)).toEqual(['lp__', 'theta']);
  });

  it('is the same from the library', () => {
    const report = reportOf(drawsTable({ fast, slow }));
    expect(report).toMatchObject(library.columns({ fast, slow }));
  });

  it("keeps a chain's name from being markup in a hover", () => {
    const off = groupsOf(2, 300, 0, 1, (x, _, chain) => x + chain);
    const table = drawsTable({ off }, (chain) => `[${chain}](command:a)`);
    const text = hoverText(
      'file:///a',
      { name: 'off', mean: null },
      overview(table, 'off', {}, silentContext),
      null,
    );
    expect(text).toMatch(/Chain ` \[\d\]\(command:a\) ` lies/);
  });
});

describe('the table of other files', () => {
  const noise = unitAr(0.5, 600, 1);
  const table = tableOf({
    load: noise.map((x, t) => 20 + x + 3 * Math.sin((Math.PI * t) / 12)),
    Level: unitAr(0.8, 600, 2).map((x) => x + 20),
    change: unitAr(0, 600, 3),
  });

  it('answers for the remainder and says so', () => {
    const { series: rows, summary, findings } = reportOf(table, { columns: ['load'] });
    expect(rows[0]).toMatchObject({
      verdict: 'periodic',
      remainder: { verdict: 'mixing' },
      standardError: null,
      mean: expect.closeTo(20, 0),
    });
    expect(summary).toMatch(/once trends and seasons are allowed for/);
    expect(findings.join()).toMatch(/after removing a cycle of 24 rows/);
  });

  it('chooses columns by part of a name and by leaving them out', () => {
    const { series: rows } = reportOf(table, { filter: 'l', without: ['load'] });
    expect(rows.map(({ column }) => column)).toEqual(['Level']);
    expect(() => reportOf(table, { without: ['lode'] })).toThrow(/no column "lode"/);
  });

  it('keeps a column that fails in the count and in the CSV', () => {
    const { report, tables } = analysis.run(
      table,
      { transforms: ['log-return'], without: ['load'] },
      silentContext,
    );
    expect(report.summary).toMatch(/safe for 1 of the 2 chosen columns/);
    expect([...tables.csv().rows()].map((row) => [row[0], row.at(-1)])).toEqual([
      ['Level', null],
      ['change', expect.stringMatching(/positive values/)],
    ]);
  });
});

it('rank histograms are even when pooled, and sum to 1 for each chain', () => {
  const chain = fc.array(fc.integer({ min: 0, max: 6 }), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(fc.array(chain, { minLength: 2, maxLength: 4 }), (chains) => {
      const histograms = rankHistograms(seriesFrom(chains), 5);
      for (const shares of histograms) expect(sum(shares)).toBeCloseTo(1, 9);
      for (const bin of range(5))
        expect(sum(chains, ({ length }, k) => length * histograms[k][bin])).toBeCloseTo(
          chains.flat().length / 5,
          9,
        );
    }),
  );
  expect(
    rankHistograms(
      seriesFrom([
        [1, 2],
        [3, 4],
      ]),
      2,
    ).map((shares) => [...shares]),
  ).toEqual([
    [1, 0],
    [0, 1],
  ]);
});
