import { blockSizeKeys, blockSizeWords } from './block-sizes';
import type { Fact, FitReport } from './fit';
import type { InspectReport } from './inspect';
import type { SeriesReport } from './mixing';
import { formatCount, formatDuration, formatNumber, formatRows, plural } from './wording';

// The reports as words and tables, shared by the panel, the terminal and the HTML report.

export interface TextTable {
  header: string[];
  rows: string[][];
}

export function fileLine({ rows, time, groups, readAs }: InspectReport): string {
  const spacing = time?.step ? `, ${formatDuration(1, time.step)} apart` : '';
  return [`${plural(rows, 'row')}${spacing}`, groups && `${formatCount(groups.count)} series`, readAs]
    .filter(Boolean)
    .join(' · ');
}

export function blockFacts({ blocks, step }: SeriesReport): Fact[] {
  return blocks
    ? blockSizeKeys.map((key) => ({
        label: blockSizeWords[key].label,
        value: formatRows(blocks[key], step),
        meaning: blockSizeWords[key].purpose,
      }))
    : [];
}

export function seriesFacts({ beta, lower, upper, decay, ess, rhat, blocks }: SeriesReport): Fact[] {
  const [scale, rate] = [decay?.scale ?? 0, decay?.rate ?? 0].map((value) => formatNumber(value, 2));
  const facts = [
    beta.length > 0 && {
      label: 'β(1)',
      value: `${formatNumber(beta[0], 2)} (${formatNumber(lower[0], 2)} to ${formatNumber(upper[0], 2)})`,
      meaning: 'The dependence between past and future one row apart, from 0 to 1, with its 90% band.',
    },
    decay && {
      label: 'Fitted decay',
      value: decay.kind === 'exponential' ? `${scale}·exp(−${rate}·a)` : `${scale}·a^−${rate}`,
      meaning: 'A one-line summary of β at lag a, over the measured lags.',
    },
    blocks &&
      ess !== null && {
        label: 'Effective size',
        value: plural(Math.round(ess), 'row'),
        meaning: 'How many independent rows would give a mean as precise (rank-normalised bulk ESS).',
      },
    rhat !== null && {
      label: 'R-hat',
      value: formatNumber(rhat, 4),
      meaning: 'Agreement between the halves of all chains; below 1.01 is good.',
    },
  ];
  return facts.filter((fact) => typeof fact === 'object' && fact !== null);
}

export function columnsTable({ columns }: InspectReport): TextTable {
  const figure = (value: number | null): string => (value === null ? '' : formatNumber(value, 5));
  return {
    header: ['Column', 'Kind', 'Missing', 'Mean', 'SD', 'Min', 'Max'],
    rows: columns.map(({ name, kind, missing, mean, sd, min, max }) => [
      name,
      kind,
      formatCount(missing),
      ...[mean, sd, min, max].map(figure),
    ]),
  };
}

export function comparisonTable({ comparison }: FitReport): TextTable {
  return {
    header: ['Model', 'Held-out RMSE', 'Standard error'],
    rows: comparison.map(({ name, rmse, standardError, chosen }) => [
      chosen ? `${name} (chosen)` : name,
      formatNumber(rmse, 4),
      formatNumber(standardError, 2),
    ]),
  };
}

export function coefficientsTable({ intercept, coefficients }: FitReport): TextTable {
  const rows = coefficients.map(({ name, estimate, lower, upper }) => [
    name,
    formatNumber(estimate, 4),
    `${formatNumber(lower)} to ${formatNumber(upper)}`,
  ]);
  return {
    header: ['Input', 'Coefficient', '95% interval'],
    rows: intercept === null ? [] : [['Intercept', formatNumber(intercept, 4), ''], ...rows],
  };
}

export function assumptionsTable({ assumptions }: FitReport): TextTable {
  return {
    header: ['Assumption', 'Status', 'Evidence'],
    rows: assumptions.map(({ id, name, status, evidence }) => [`${id} ${name}`, status, evidence]),
  };
}
