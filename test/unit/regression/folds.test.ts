import { range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { foldTable } from '../../../server/analysis/mixing/fold-table';
import { mixing } from '../../../server/analysis/mixing/analysis';
import { inTimeOrder, sequentialClock, sharedClock } from '../../../server/statistics/blocks/clock';
import { planFolds } from '../../../server/statistics/blocks/folds';
import type { Span } from '../../../server/statistics/numerics/span';
import { silentContext } from '../../context';
import { autoregression, simulate } from '../../simulate/processes';
import { reportOn, tableOf } from '../../tables';

const ticksOf = (spans: Span[]) => spans.flatMap(({ start, end }) => range(start, end));

function panelClock(series: number[][]) {
  const { length } = series[0];
  const runs = series.map((_, group) => ({ start: group * length, end: (group + 1) * length, group }));
  const clock = sharedClock(Float64Array.from(series.flat()), runs);
  return inTimeOrder(clock, Int32Array.from(clock.ticks.keys())).clock;
}

describe('a fold plan', () => {
  it('keeps the gap, tests no row twice, and has rows to train on however long the memory', () => {
    const scheme = fc.constantFrom('blocked' as const, 'interleaved' as const, 'forward' as const);
    const rows = fc.integer({ min: 30, max: 3000 });
    fc.assert(
      fc.property(
        scheme,
        rows,
        fc.nat(5000),
        fc.integer({ min: 2, max: 12 }),
        (scheme, rows, memory, count) => {
          const { folds, gap, capped } = planFolds(sequentialClock(rows), {
            scheme,
            count,
            memory,
            horizon: 1,
          });
          const most = Math.floor(rows / (scheme === 'interleaved' ? 20 : 10));
          expect([gap, capped]).toEqual([Math.min(memory, most) + 1, memory > most]);
          if (scheme !== 'interleaved') expect(folds).toHaveLength(count);
          const apart = (a: Span) => (b: Span) =>
            a.end + gap <= b.start || (scheme !== 'forward' && b.end + gap <= a.start);
          for (const { train, test } of folds) {
            expect(ticksOf(train).length).toBeGreaterThan(0);
            expect(train.every((span) => test.every(apart(span)))).toBe(true);
          }
          const tested = folds.flatMap(({ test }) => ticksOf(test));
          expect(new Set(tested).size).toBe(scheme === 'blocked' ? rows : tested.length);
        },
      ),
    );
  });

  it('shares out the rows that have a value, not the time', () => {
    const clock = { ticks: Int32Array.from(range(900, 1000)), length: 1000, ticksPerRow: 1 };
    const { folds } = planFolds(clock, { scheme: 'blocked', count: 4, memory: 0, horizon: 0 });
    expect(folds.map(({ test }) => test[0].end)).toEqual([925, 950, 975, 1000]);
  });

  it('gives a short, wide panel the longest gap that leaves times to train on', () => {
    const clock = panelClock(range(100).map(() => range(40)));
    const gapFor = (memory: number) => planFolds(clock, { scheme: 'blocked', memory, horizon: 0 }).gap;
    // Two folds of 20 times, of which 4 must be left.
    expect([gapFor(15), gapFor(30)]).toEqual([15, 16]);
  });

  it('counts the gap in rows of one series where the series take turns', () => {
    const clock = panelClock(range(3).map((series) => range(200).map((t) => t + series / 3)));
    const [{ train, test }] = planFolds(clock, { scheme: 'blocked', memory: 4, horizon: 0 }).folds;
    expect(train[0].start - test[0].end).toBe(3 * 4);
  });
});

describe('the exported folds', () => {
  it.each(['blocked', 'forward'] as const)('give all series of a date one role (%s)', (validation) => {
    // The second ticker is listed 100 days later.
    const rows = range(400).flatMap((day) =>
      (day < 100 ? ['A'] : ['A', 'B']).map((ticker) => ({ day, ticker })),
    );
    const table = tableOf({
      date: rows.map(({ day }) => new Date(Date.UTC(2020, 0, 1 + day)).toJSON().slice(0, 10)),
      ticker: rows.map(({ ticker }) => ticker),
      x: simulate(autoregression(0), rows.length, 1),
    });
    const [series] = mixing(table, { validation, foldCount: 3, horizon: 5 }, silentContext).series;
    const exported = [...foldTable(table, series).rows()];
    expect(new Set(exported.map(([row, , ...roles]) => `${rows[row as number].day} ${roles}`)).size).toBe(
      400,
    );
    const daysOf = (role: string) => rows.filter((_, row) => exported[row][3] === role).map(({ day }) => day);
    const first = daysOf('test')[0];
    expect(first - daysOf('train').findLast((day) => day < first)! - 1).toBe(5);
  });

  it('say that the gap and the independent block are caps, and what β is left', () => {
    const { blocks, blockDetails, findings, beta } = reportOn(simulate(autoregression(0.9), 300, 1), {
      delta: 1e-9,
      maxLag: 40,
    });
    expect([blocks!.cvGap, blockDetails!.capped]).toEqual([30, ['independent', 'cvGap']]);
    expect(blockDetails!.betaAtGap).toBeCloseTo(beta[30], 3);
    expect(findings.join()).toMatch(/only a cap.*capped at the 30 rows.*leaves β = 0\.0/);
  });
});
