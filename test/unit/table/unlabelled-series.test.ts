import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { autoregression, simulate } from '../../simulate/processes';
import { readText, tableOf } from '../../tables';
import { laidOut, N, x } from './timed-rows';

describe('series without labels', () => {
  it('are split where a counter starts again, unless it counts the hours', () => {
    const read = (length: number) =>
      readText(
        range(240)
          .map((t) => `${10 * (t % length)} ${x[t % N]}\n`)
          .join(''),
      );
    expect([read(80).timeline.runs.length, read(24).timeline.runs.length]).toEqual([3, 1]);
  });

  const inTurns = (walkers: number) => {
    const draws = simulate(autoregression(0.6), 80 * walkers, 1);
    return {
      draws,
      flat: range(80 * walkers).map((row) => draws[80 * (row % walkers) + Math.floor(row / walkers)]),
    };
  };

  it('are walkers if each row follows the one a round before', () => {
    const { draws, flat } = inTurns(32);
    const table = tableOf({ x: flat });
    expect([table.timeline.chains, laidOut(table)]).toEqual([true, [...draws]]);
    expect(laidOut(tableOf({ x: flat }, { group: 'none' }))).toEqual(flat);
  });

  it('are only offered as walkers at the length of a season, and never for a fixed pattern', () => {
    const { draws, flat } = inTurns(24);
    expect(laidOut(tableOf({ x: flat }, tableOf({ x: flat }).notes[0].choices![0].options))).toEqual([
      ...draws,
    ]);
    const noise = simulate(autoregression(0), 3200, 2);
    expect(tableOf({ x: noise.map((value, t) => value + 2 * noise[t % 32]) }).notes).toEqual([]);
  });
});
