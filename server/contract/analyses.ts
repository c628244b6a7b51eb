// The analyses. Each entry gives a command with its flags and exports, and a request of the language server.

import { columnsOptions } from './options/columns';
import type { OptionDefinitions, OptionsOf } from './options/definition';
import { fitOptions } from './options/fit';
import { intervalOptions } from './options/interval';
import { mixingOptions } from './options/mixing';
import type { ColumnsReport } from './reports/columns';
import type { FitReport } from './reports/fit';
import type { InspectReport } from './reports/inspect';
import type { IntervalReport } from './reports/interval';
import type { MixingReport } from './reports/mixing';

/** A table that can be exported as CSV. Its key is its flag. */
export interface TableExport {
  label: string;
  description: string;
  /** A file option without which there is no such table. */
  needs?: string;
}

export interface AnalysisDefinition {
  description: string;
  options: OptionDefinitions;
  tables: Record<string, TableExport>;
}

export const analyses = {
  inspect: { description: 'Show how a file is read, and what its columns hold.', options: {}, tables: {} },
  mixing: {
    description: 'Estimate β-mixing and suggest block sizes.',
    options: mixingOptions,
    tables: {
      parts: {
        label: 'Parts and remainder',
        description: "Write the first column's level, seasons, spread and remainder as CSV.",
      },
      curve: { label: 'β curve', description: 'Write the β curve as CSV.' },
      folds: {
        label: 'Fold indices',
        description: "Write the first column's cross-validation folds as CSV.",
      },
    },
  },
  interval: {
    description: 'Estimate a statistic, with an interval that allows for dependence.',
    options: intervalOptions,
    tables: { intervals: { label: 'Intervals', description: 'Write the intervals as CSV.' } },
  },
  fit: {
    description: 'Fit regularized least squares, validated with a gap.',
    options: fitOptions,
    tables: {
      fitted: {
        label: 'Fitted values and residuals',
        description: 'Write fitted values, residuals and held-out predictions as CSV.',
      },
      forecasts: { label: 'Forecasts', description: 'Write the forecasts of the steps ahead as CSV.' },
      predictions: {
        label: 'Predictions for another file',
        description: 'Write the predictions for the file to predict as CSV.',
        needs: 'predict',
      },
    },
  },
  columns: {
    description: 'List every column: estimates, ESS, R-hat and memory. Also `mixing --all-columns`.',
    options: columnsOptions,
    tables: { csv: { label: 'Table of columns', description: 'Write the table as CSV.' } },
  },
} as const satisfies Record<string, AnalysisDefinition>;

export interface Reports {
  inspect: InspectReport;
  mixing: MixingReport;
  interval: IntervalReport;
  fit: FitReport;
  columns: ColumnsReport;
}

export type AnalysisName = keyof typeof analyses;
export type OptionsFor<N extends AnalysisName> = OptionsOf<(typeof analyses)[N]['options']>;
export type TableName<N extends AnalysisName = AnalysisName> = N extends N
  ? keyof (typeof analyses)[N]['tables']
  : never;

/** An analysis with its options. */
export type Question = { [N in AnalysisName]: { analysis: N; options: OptionsFor<N> } }[AnalysisName];

export const analysisNames = Object.keys(analyses) as AnalysisName[];
export const definitionOf = (name: AnalysisName): AnalysisDefinition => analyses[name];

/** The files that a question reads beside the table itself. */
export function filesIn({ analysis, options }: Question): string[] {
  const definitions = definitionOf(analysis).options;
  return Object.entries(options).flatMap(([key, value]) =>
    definitions[key]?.type === 'file' && typeof value === 'string' ? [value] : [],
  );
}
