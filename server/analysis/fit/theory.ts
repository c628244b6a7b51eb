import { type Curve, highestOf } from '../../statistics/mixing/curve';
import {
  deviationBound,
  heldOutMargin,
  peelingBlocks,
  rowsForDeviationBound,
} from '../../statistics/regression/bounds';
import { countRows } from '../../statistics/regression/design';
import type { Truncation } from '../../statistics/regression/truncation';
import type { TheorySection } from '../../contract/reports/fit';
import { formatCount, formatNumber, plural } from '../../contract/reports/wording';
import type { FittedModel } from './fitted-model';

function heldOutSection(curve: Curve, n: number, truncation: Truncation): TheorySection {
  const { limit, given, beyond, rmse, meanRmse } = truncation;
  const title = 'Independent-blocks bound on the held-out error';
  if (beyond)
    return {
      title,
      vacuous: true,
      sentence: `There is none, since the target is not within the given L = ${formatNumber(limit)}.`,
    };
  const { margin, length, count } = heldOutMargin(curve, n);
  const bound = Math.sqrt(rmse ** 2 + margin * limit ** 2);
  const vacuous = bound >= meanRmse;
  const estimator = given
    ? `the fit clipped at L = ${formatNumber(limit)}`
    : `a fit clipped to L = ${formatNumber(limit)} about the mean, were the rows' range a known bound,`;
  return {
    title,
    vacuous,
    sentence:
      `With 95% confidence ${estimator} has a true RMSE of at most ${formatNumber(bound)}, by Yu's lemma and Hoeffding's inequality on ` +
      `${plural(count, 'pair')} of blocks of ${plural(length, 'row')}, with the estimated β plugged in.` +
      (vacuous ? ` That is vacuous: predicting the mean scores ${formatNumber(meanRmse)}.` : ''),
  };
}

function deviationSection(curve: Curve, n: number, eta: number): TheorySection {
  const { probability, length, c3, c4 } = deviationBound(curve, n, eta);
  const vacuous = !(probability < 1 && c3.holds && c4.holds);
  const needed = vacuous ? rowsForDeviationBound(curve, n, eta) : null;
  const outlook = needed
    ? `It would say something from about ${formatNumber(needed, 1)} rows.`
    : 'No realistic number of rows would change that.';
  const row = (name: string, { left, right, holds }: typeof c3): string[] => [
    name,
    formatNumber(left, 2),
    formatNumber(right, 2),
    holds ? 'holds' : 'fails',
  ];
  return {
    title: 'Theorem 4: relative deviation',
    vacuous,
    sentence:
      `For ε = ½, η = the held-out squared error and blocks of ${plural(length, 'row')}, it bounds the chance of a large ` +
      `deviation by ${formatNumber(probability)}. ${vacuous ? `That is vacuous here. ${outlook}` : 'Its entropy condition C5 is assumed.'}`,
    table: {
      header: ['Condition', 'Left', 'Right', 'Result'],
      rows: [row('C3: √n·ε·√((1−ε)η) ≥ 576·max(2K₁a, √(2aK₂))', c3), row('C4: |R|/n ≤ εη/(6K₁)', c4)],
    },
  };
}

function peelingSection(
  curve: Curve,
  n: number,
  eta: number,
  capacity: number,
  penalty: number,
): TheorySection {
  const decayRate = Math.log(curve.at(1) / curve.at(2)) || 1;
  const { gamma, p, lengths } = peelingBlocks(n, eta, capacity, decayRate, penalty);
  return {
    title: 'Block lengths by peeling layer',
    vacuous: false,
    sentence: `The proof of Theorem 5 uses longer blocks in each layer (eq. 10 and 23; γ = ${formatNumber(gamma, 2)}, p = ${formatNumber(p, 2)}, unknown constants set to 1). They are a device of the proof, not advice.`,
    table: {
      header: ['Layer', 'Block length', 'Pairs of blocks', 'β at that lag'],
      rows: lengths.map((length, layer) => [
        String(layer),
        formatCount(length),
        formatCount(Math.floor(n / (2 * length))),
        formatNumber(curve.at(length), 2),
      ]),
    },
  };
}

/** `penalty` is J² in units where L is 1. */
export function theoryOf(
  { problem, residualMixing, inputMixing, validation }: FittedModel,
  truncation: Truncation,
  penalty: number,
): TheorySection[] {
  const curve = highestOf(
    [residualMixing, ...inputMixing.flatMap(({ estimate }) => estimate ?? [])].map(
      (estimate) => estimate.curve,
    ),
  );
  const { rows, folds, clock } = problem.plan;
  const eta = Math.max(1e-12, (truncation.rmse / truncation.limit) ** 2);
  // The rows of a panel at one time may share everything, so its sample is as long as its times are many.
  const times = Math.min(rows, Math.ceil(clock.length / clock.ticksPerRow));
  const tested = Math.round((countRows(folds.flatMap(({ test }) => test)) * times) / rows);
  return [
    heldOutSection(curve, tested, truncation),
    deviationSection(curve, times, eta),
    peelingSection(curve, times, eta, validation.space.capacity, penalty),
  ];
}
