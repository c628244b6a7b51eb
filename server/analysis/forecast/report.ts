import { pairs } from 'd3-array';
import type { FitReport } from '../../contract/reports/fit';
import type { Forecast, ForecastFields } from '../../contract/reports/forecast';
import type { TextTable } from '../../contract/reports/parts';
import { formatPercent, plural } from '../../contract/reports/wording';
import { placedRows } from '../row-table';
import { orNull, plotsOf } from './plots';
import type { ForecastResult } from './result';
import { baselinesOf, factsOf, findingsOf, formatStep, nameOf, summaryOf, timeWriter } from './sentences';

export type ForecastReport = FitReport & Required<ForecastFields>;

/** Two days of hours. The export has the rest. */
const ROWS_AS_TEXT = 48;

function forecastsOf(result: ForecastResult): Forecast[] {
  const written = timeWriter(result);
  return result.series.flatMap(({ name, times, past }, k) => {
    const path = result.paths[k];
    return (path?.values ?? []).map((value, h) => ({
      group: name,
      step: h + 1,
      time: written(times[past.length + h]),
      value,
      lower: path!.lower[h],
      upper: path!.upper[h],
    }));
  });
}

function textTable({ paths, request }: ForecastResult, forecasts: Forecast[]): TextTable {
  const made = paths.filter((path) => path !== null);
  const [{ group, time }] = forecasts;
  const places = (...cells: string[]): string[] => cells.filter((_, k) => [group, 1, time][k] !== null);
  return {
    header: [...places('Series', 'Step', 'Time'), 'Forecast', `${formatPercent(request.level)} interval`],
    rows: forecasts.slice(0, ROWS_AS_TEXT).map((entry, row) => {
      const [value, lower, upper] = formatStep(made[Math.floor(row / request.steps)], entry.step - 1);
      return [
        ...places(entry.group ?? '', String(entry.step), String(entry.time ?? '')),
        value,
        `${lower} to ${upper}`,
      ];
    }),
  };
}

/** In origins. One is trained on only if its last step lies before the fold's forecasts begin, which makes the gap. */
function originsLayout({ trainingRows, request, series, origins }: ForecastResult): FitReport['folds'] {
  const folds = pairs(trainingRows, (end, next) => ({
    train: end > request.steps ? [{ start: 0, end: end - request.steps }] : [],
    test: [{ start: end - 1, end: next - 1 }],
  })).filter(({ test: [{ start, end }] }) => start < end);
  return {
    scheme: 'forward',
    length: trainingRows.at(-1)!,
    panel: series.length > 1,
    folds,
    sentence: `The errors are of ${plural(origins, 'forecast')} in ${plural(folds.length, 'forward fold')}, each by models fitted to earlier rows alone.`,
  };
}

export function reportOn(result: ForecastResult): ForecastReport {
  const { table, request, accuracy, lastValue, seasonalNaive, shares } = result;
  const { steps, level } = request;
  const heaviest = shares.find(({ fit }) => fit)?.fit;
  const forecasts = forecastsOf(result);
  return {
    target: result.target,
    inputs: result.inputs.names,
    lags: request.lags ?? heaviest?.reach ?? 1,
    horizon: steps,
    n: result.rows,
    droppedRows: placedRows(table) - result.rows,
    model: 'linear',
    lambda: heaviest?.lambda ?? 0,
    gap: steps - 1,
    folds: originsLayout(result),
    cvRmse: accuracy.rmse,
    degreesOfFreedom: heaviest?.degreesOfFreedom ?? 0,
    intercept: null,
    coefficients: [],
    shrunk: false,
    importances: [],
    forecast: null,
    predictions: null,
    summary: summaryOf(result),
    findings: findingsOf(result),
    facts: factsOf(result),
    comparison: [{ name: 'Average of ridge models', accuracy }, ...baselinesOf(result)].map(
      ({ name, accuracy: { rmse, standardError } }, k) => ({ name, rmse, standardError, chosen: k === 0 }),
    ),
    plots: plotsOf(result),
    details: [],
    effects: [],
    assumptions: [],
    theory: [],
    notes: table.notes,
    forecasts,
    forecasting: {
      steps,
      level,
      periods: result.cycles.map(({ period }) => period),
      models: shares.map((share) => ({
        name: nameOf(share),
        weight: share.weight,
        lambda: share.fit?.lambda ?? null,
      })),
      errors: accuracy.rmseByStep.map((rmse, k) => ({
        step: k + 1,
        rmse: orNull(rmse),
        lastValue: orNull(lastValue.rmseByStep[k]),
        seasonalNaive: orNull(seasonalNaive?.rmseByStep[k]),
      })),
      table: textTable(result, forecasts),
    },
  };
}
