import { resolveOptions } from '../../contract/options/definition';
import { type FitOptions, fitOptions } from '../../contract/options/fit';
import type { Step } from '../../contract/options/preparation';
import { forecastAll, type Forecasts } from '../../statistics/forecast/forecast';
import type { History, Request } from '../../statistics/forecast/task';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { targetOf } from '../prediction';
import { preparedColumn } from '../preparation';
import { type KnownInputs, knownInputs } from './known-inputs';
import { type Layout, layoutsOf, sourceOf, valuesAlong } from './layout';
import { requestFrom } from './request';

export interface ForecastResult extends Forecasts {
  table: Table;
  target: string;
  /** The steps that were not undone: the forecasts are of what they made. */
  defining: Step[];
  request: Request;
  inputs: KnownInputs;
  series: (Layout & Pick<History, 'values'>)[];
}

/** `later` holds the rows ahead: it is the file to predict, or the table itself. */
export function forecastTable(
  table: Table,
  later: Table,
  given: FitOptions,
  context: AnalysisContext,
): ForecastResult {
  const options = resolveOptions(fitOptions, given);
  const { defining, request } = requestFrom(given, options);
  const target = targetOf(table, options.target);

  const { values } = preparedColumn(table, target, defining, context).series;
  const own = sourceOf(table);
  const layouts = layoutsOf(own, later === table ? own : sourceOf(later), values, request.steps);
  const inputs = knownInputs(table, later, layouts, target, options.inputs);
  const series = layouts.map((layout) => ({
    ...layout,
    values: valuesAlong(values, layout.past),
  }));
  const histories = series.map((each) => ({
    values: each.values,
    known: inputs.along(each),
    times: table.timeline.times && !Number.isNaN(each.times.at(-1)) ? each.times : null,
  }));

  let done = 0;
  const progress = (fraction = done): void => {
    done = fraction;
    context.progress('Forecasting', series.length > 1 ? done : undefined);
  };
  return {
    ...forecastAll(histories, { ...request, progress }),
    table,
    target,
    defining,
    request,
    inputs,
    series,
  };
}
