import type { Coefficient, FitReport } from './fit';
import type { TextTable } from './parts';
import { formatCount, formatNumber } from './wording';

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

const label = ({ name, unit, origin }: Coefficient): string =>
  unit ? `${name}, per ${unit} since ${origin}` : name;

const withInterval = ({
  estimate,
  lower,
  upper,
}: Pick<Coefficient, 'estimate' | 'lower' | 'upper'>): string[] => [
  formatNumber(estimate, 4),
  `${formatNumber(lower)} to ${formatNumber(upper)}`,
];

/** An interval stands beside the estimate that it is centred on. Shrunken coefficients get a column of their own. */
export function coefficientsTable({ intercept, coefficients, shrunk }: FitReport): TextTable {
  if (intercept === null) return { header: [], rows: [] };
  if (!shrunk) {
    const rows = coefficients.map((each) => [label(each), ...withInterval(each)]);
    return {
      header: ['Input', 'Coefficient', '95% interval'],
      rows: [['Intercept', formatNumber(intercept, 4), ''], ...rows],
    };
  }
  const rows = coefficients.map((each) => [
    label(each),
    ...withInterval(each.leastSquares!),
    formatNumber(each.estimate, 4),
  ]);
  return {
    header: ['Input', 'Least squares', '95% interval', 'Penalised'],
    rows: [['Intercept', '', '', formatNumber(intercept, 4)], ...rows],
  };
}

export function importanceTable({ importances, model }: FitReport): TextTable {
  const lengthOf = (length?: number | null): string[] =>
    model === 'kernel' ? [length ? `${formatNumber(length, 2)} SD` : 'ignored'] : [];
  return {
    header: ['Input', 'Error when shuffled', ...(model === 'kernel' ? ['Kernel length'] : [])],
    rows: importances.map(({ name, importance, length }) => [
      name,
      `+${formatCount(100 * importance)}%`,
      ...lengthOf(length),
    ]),
  };
}

export function assumptionsTable({ assumptions }: FitReport): TextTable {
  return {
    header: ['Assumption', 'Status', 'Evidence'],
    rows: assumptions.map(({ id, name, status, evidence }) => [`${id} ${name}`, status, evidence]),
  };
}
