import { type Curve, highestOf } from '../../statistics/mixing/curve';
import {
  deviationBound,
  heldOutMargin,
  peelingBlocks,
  rowsForDeviationBound,
} from '../../statistics/regression/bounds';
import { countRows } from '../../statistics/regression/design';
import type { TheorySection } from '../../contract/reports/fit';
import { formatCount, formatNumber, plural } from '../../contract/reports/wording';
import type { FittedModel } from './fitted-model';

function heldOutSection(curve: Curve, n: number, rmse: number, limit: number): TheorySection {
  const { margin, length, count } = heldOutMargin(curve, n);
  const bound = Math.sqrt(rmse ** 2 + margin * limit ** 2);
  const vacuous = bound >= limit;
  return {
    title: 'Independent-blocks bound on the held-out error',
    vacuous,
    sentence:
      `With 95% confidence the true RMSE is at most ${formatNumber(bound)}, by Yu's lemma and Hoeffding's inequality on ` +
      `${plural(count, 'pair')} of blocks of ${plural(length, 'row')}, with the estimated β plugged in.` +
      (vacuous
        ? ` That is vacuous: predicting the mean cannot be off by more than L = ${formatNumber(limit)}.`
        : ''),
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
  { problem, predictor, residualMixing, inputMixing, validation }: FittedModel,
  rmse: number,
  penalty: number,
): TheorySection[] {
  const curve = highestOf(
    [residualMixing, ...inputMixing.flatMap(({ estimate }) => estimate ?? [])].map(
      (estimate) => estimate.curve,
    ),
  );
  const { rows, folds } = problem.plan;
  const eta = Math.max(1e-12, (rmse / predictor.limit) ** 2);
  return [
    heldOutSection(curve, countRows(folds.flatMap(({ test }) => test)), rmse, predictor.limit),
    deviationSection(curve, rows, eta),
    peelingSection(curve, rows, eta, validation.space.capacity, penalty),
  ];
}
