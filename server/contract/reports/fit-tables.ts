import type { FitReport } from './fit';
import type { TextTable } from './parts';
import { formatNumber } from './wording';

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
