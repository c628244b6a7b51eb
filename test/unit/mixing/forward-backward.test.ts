import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Coded, MISSING } from '../../../server/statistics/mixing/coded';
import { withForwardBackward } from '../../../server/statistics/mixing/states/forward-backward';
import { randomSource } from '../../simulate/processes';

const CODES = 3;

function modelOf(states: number, seed: number) {
  const { uniform } = randomSource(seed);
  const law = () => {
    const weights = range(states).map(() => 0.1 + uniform());
    return weights.map((weight) => weight / sum(weights));
  };
  return {
    law: Float64Array.from(law()),
    transition: Float64Array.from(range(states).flatMap(law)),
    ratios: Float64Array.from(range(states * CODES), () => 0.1 + 2 * uniform()),
  };
}

const posteriorOn = (codes: number[], model: ReturnType<typeof modelOf>) =>
  withForwardBackward(
    { codes: Uint8Array.from(codes), runs: [{ start: 0, end: codes.length, group: 0 }] } as Coded,
    model.law.length,
    (posteriorOf) => posteriorOf(model),
  );

it('the likelihood and the expected counts are those of a sum over all paths', () => {
  const someCodes = fc.array(fc.constantFrom(0, 1, 2, MISSING), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 5 }), someCodes, fc.nat(), (states, codes, seed) => {
      const model = modelOf(states, seed);
      const paths = range(states ** codes.length).map((number) => {
        const path = codes.map((_, t) => Math.floor(number / states ** t) % states);
        const moves = path.slice(1).map((state, t) => path[t] * states + state);
        const emissions = path.map((state, t) => codes[t] * states + state);
        const factors = [
          ...moves.map((cell) => model.transition[cell]),
          ...emissions.map((cell) => model.ratios[cell] ?? 1),
        ];
        return { moves, emissions, weight: factors.reduce((a, b) => a * b, model.law[path[0]]) };
      });
      const likelihood = sum(paths, ({ weight }) => weight);
      const expected = (kind: 'moves' | 'emissions', cells: number) =>
        range(cells).map((cell) =>
          expect.closeTo(
            sum(paths, (path) => path.weight * path[kind].filter((each) => each === cell).length) /
              likelihood,
            9,
          ),
        );
      const { gain, moves, emissions } = posteriorOn(codes, model);
      expect(gain).toBeCloseTo(Math.log(likelihood), 9);
      expect([...moves]).toEqual(expected('moves', states ** 2));
      expect([...emissions]).toEqual(expected('emissions', states * CODES));
    }),
    { numRuns: 30 },
  );
});

it.each([0.01, 100])(
  'a likelihood that grows by %d at each of 1,000 rows neither overflows nor underflows',
  (ratio) => {
    const model = modelOf(3, 1);
    const { gain, moves } = posteriorOn(new Array(1000).fill(0), {
      ...model,
      ratios: model.ratios.fill(ratio),
    });
    expect([gain, sum(moves)]).toEqual([expect.closeTo(1000 * Math.log(ratio), 6), expect.closeTo(999, 6)]);
  },
);
