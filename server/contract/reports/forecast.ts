import type { TextTable } from './parts';

export interface Forecast {
  /** Null for one series. */
  group: string | null;
  /** From 1. */
  step: number;
  /** ISO 8601 for dates, the time column's own number otherwise, and null where it cannot be known. */
  time: string | number | null;
  value: number;
  lower: number;
  upper: number;
}

/** How the forecasts were made, and how well they did on held-out rows. */
export interface Forecasting {
  steps: number;
  level: number;
  /** The seasons that were used, in rows. */
  periods: number[];
  /** The members of the average, the heaviest first. */
  models: { name: string; weight: number; lambda: number | null }[];
  /** Held-out RMSE, as far as the held-out rows reach. */
  errors: { step: number; rmse: number | null; lastValue: number | null; seasonalNaive: number | null }[];
  /** The first forecasts, as text. */
  table: TextTable;
}

/** What a fit's report holds besides when steps are asked for. Its plots are then a fan for each series, and the errors. */
export interface ForecastFields {
  forecasts?: Forecast[];
  forecasting?: Forecasting;
}

export function modelsTable({ models }: Forecasting): TextTable {
  return {
    header: ['Model in the average', 'Weight'],
    rows: models.map(({ name, weight }) => [
      name,
      weight < 0.005 ? 'under 1%' : `${Math.round(100 * weight)}%`,
    ]),
  };
}
