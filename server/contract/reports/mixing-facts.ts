import { blockSizeKeys, blockSizeText, blockSizeWords } from './block-sizes';
import type { SeriesReport } from './mixing';
import type { Fact } from './parts';
import { formatNumber, plural } from './wording';

export function blockFacts({ blocks, blockDetails, step }: SeriesReport): Fact[] {
  return blocks
    ? blockSizeKeys.map((key) => ({
        label: blockSizeWords[key].label,
        value: blockSizeText(key, blocks, blockDetails, step),
        meaning: blockSizeWords[key].purpose,
      }))
    : [];
}

export function seriesFacts({
  beta,
  lower,
  upper,
  decay,
  ess,
  essMean,
  rhat,
  blocks,
  histogram,
}: SeriesReport): Fact[] {
  const [scale, rate] = [decay?.scale ?? 0, decay?.rate ?? 0].map((value) => formatNumber(value, 2));
  const facts = [
    beta.length > 0 && {
      label: 'β(1)',
      value: `${formatNumber(beta[0], 2)} (${formatNumber(lower[0], 2)} to ${formatNumber(upper[0], 2)})`,
      meaning: `The dependence between past and future one row apart, from 0 to 1, with its ${histogram ? 'Theorem 2.4 bound' : '90% band'}.`,
    },
    decay && {
      label: 'Fitted decay',
      value: decay.kind === 'exponential' ? `${scale}·exp(−${rate}·a)` : `${scale}·a^−${rate}`,
      meaning: 'A one-line summary of β at lag a, over the measured lags.',
    },
    blocks &&
      essMean !== null && {
        label: 'Effective size',
        value: plural(Math.round(essMean), 'row'),
        meaning:
          'How many independent rows would give a mean as precise. It exceeds the rows where neighbours offset each other.',
      },
    blocks &&
      ess !== null && {
        label: 'Bulk ESS',
        value: plural(Math.round(ess), 'row'),
        meaning:
          'The effective size of the ranks, as Stan and ArviZ report it. Extreme values do not sway it.',
      },
    rhat !== null && {
      label: 'R-hat',
      value: formatNumber(rhat, 4),
      meaning: 'Agreement between the halves of all chains; below 1.01 is good.',
    },
  ];
  return facts.filter((fact) => typeof fact === 'object' && fact !== null);
}
