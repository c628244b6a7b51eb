// The figures of the table of all columns, for the panel, the terminal and the page alike.

import { answerOf, type ColumnOverview } from './columns';
import type { TextTable } from './parts';
import { formatCount, formatNumber } from './wording';

export interface Figure {
  label: string;
  meaning: string;
  value(row: ColumnOverview): number | null;
  format(value: number, row: ColumnOverview): string;
}

/** To the place of the SD's third digit, however far from 0 the column lies. */
function formatLocation(value: number, { sd }: ColumnOverview): string {
  const place = (size: number): number => Math.floor(Math.log10(Math.abs(size)));
  return sd && value
    ? formatNumber(value, Math.max(2, Math.min(15, 3 + place(value) - place(sd))))
    : formatNumber(value, 6);
}

const figure = (
  label: string,
  meaning: string,
  value: Figure['value'],
  format: Figure['format'],
): Figure => ({
  label,
  meaning,
  value,
  format,
});
const inRows = (label: string, meaning: string, value: Figure['value']): Figure =>
  figure(label, meaning, value, formatCount);
const location = (label: string, meaning: string, value: Figure['value']): Figure =>
  figure(label, meaning, value, formatLocation);

const memory = inRows(
  'Memory',
  'Rows until β falls to 0.01: the thinning interval.',
  (row) => answerOf(row).memory,
);

/** In sets that each fit a narrow panel. */
export const figureSets = {
  estimates: [
    location('Mean', 'Of all the values.', (row) => row.mean),
    figure(
      'SE',
      "The mean's standard error, allowing for dependence (MCSE).",
      (row) => row.standardError,
      (value) => formatNumber(value, 2),
    ),
    figure(
      'SD',
      'The standard deviation.',
      (row) => row.sd,
      (value) => formatNumber(value),
    ),
    location('5%', 'The 5% quantile.', (row) => row.q5),
    location('50%', 'The median.', (row) => row.median),
    location('95%', 'The 95% quantile.', (row) => row.q95),
  ],
  convergence: [
    figure(
      'R-hat',
      'Agreement between the halves of all chains; below 1.01 is good.',
      (row) => row.rhat,
      (value) => (value < 10 ? value.toFixed(3) : formatNumber(value, 2)),
    ),
    inRows('Bulk ESS', 'The effective size for the centre of the distribution.', (row) => row.ess),
    inRows('Tail ESS', 'The effective size for the 5% and 95% quantiles.', (row) => row.essTail),
    inRows('Burn-in', 'Draws to drop from the start of each chain.', (row) => row.burnIn),
    memory,
  ],
  memory: [
    memory,
    inRows(
      'ESS',
      'How many independent rows would give a mean as precise.',
      (row) => answerOf(row).blocks && answerOf(row).essMean,
    ),
    inRows('Block', 'The independent block, in rows.', (row) => answerOf(row).blocks?.independent ?? null),
  ],
};

export function figureText(figure: Figure, row: ColumnOverview): string {
  const value = figure.value(row);
  return value === null ? '–' : figure.format(value, row);
}

export const areChains = (rows: ColumnOverview[]): boolean =>
  rows.some(({ converged }) => converged !== null);

export function allFigures(rows: ColumnOverview[]): Figure[] {
  const { estimates, convergence, memory } = figureSets;
  return areChains(rows) ? [...estimates, ...convergence] : [...estimates, ...memory];
}

export function overviewTable(rows: ColumnOverview[]): TextTable {
  const figures = allFigures(rows);
  const anyRemoved = rows.some(({ removed }) => removed);
  return {
    header: [
      'Column',
      ...figures.map(({ label }) => label),
      'Verdict',
      ...(anyRemoved ? ['After removing'] : []),
    ],
    rows: rows.map((row) => [
      row.column,
      ...figures.map((each) => figureText(each, row)),
      answerOf(row).verdict,
      ...(anyRemoved ? [row.removed ?? ''] : []),
    ]),
  };
}
