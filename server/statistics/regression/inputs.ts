import { range } from 'd3-array';
import { DataError } from '../data-error';
import type { Step } from '../preparation/steps';
import { rowsSinceStart } from '../series/positions';
import type { Series } from '../series/series';
import type { Term } from './design';
import { defaultLags, seasonalLag } from './lags';
import { type Response, responseOf, targetPreparation, type TargetPreparation } from './response';

/** All arrays lie on the target's time grid. */
export interface RegressionData {
  target: Series;
  variables: { name: string; values: Float64Array }[];
  /** Time in rows, for a trend and seasons. Without it, each series counts from its own start. */
  elapsed?: Float64Array;
}

/** One input of the model, looked at `lag` rows before the target. */
export type Input = { name: string; lag: number } & (
  | { source: 'variable'; index: number }
  | { source: 'past' | 'response' | 'trend' }
  | { source: 'season'; cyclesARow: number; wave: 'cos' | 'sin' }
);

export interface InputSettings {
  targetName: string;
  steps: Step[];
  lags?: number;
  inputLags: number;
  horizon?: number;
  model: string;
}

/** A model's inputs, with everything filled in that was left open. */
export interface Specification {
  targetName: string;
  preparation: TargetPreparation;
  lags: number;
  horizon: number;
  /** Of the seasonal naive forecast, where that beats the last value. */
  seasonalLag: number | null;
  inputs: Input[];
}

const MOST_INPUTS = 1000;
/** With this many, a season of up to 24 rows may take any shape. */
const MOST_HARMONICS = 12;

const lagged = (name: string, lag: number): string => (lag ? `${name} (lag ${lag})` : name);

function seasonInputs(period: number, lag: number): Input[] {
  return range(1, Math.min(MOST_HARMONICS, Math.floor(period / 2)) + 1).flatMap((harmonic) =>
    // At two rows a cycle the sine is always 0.
    (2 * harmonic === period ? (['cos'] as const) : (['cos', 'sin'] as const)).map((wave) => ({
      name: `season of ${Number(period.toPrecision(5))} rows, ${wave} ${harmonic}`,
      source: 'season' as const,
      cyclesARow: harmonic / period,
      wave,
      lag,
    })),
  );
}

/** The target's own recent values, and with `season` those a season before the target and before the last known. */
function pastInputs(
  target: string,
  changes: string[],
  lags: number,
  back: number,
  season: number | null,
): Input[] {
  const changed = changes.reduce((of, kind) => `${kind} of ${of}`, target);
  const past = (lag: number): Input => ({ name: lagged(changed, lag), source: 'past', lag });
  const recent = range(back, back + lags).map(past);
  if (season === null) return recent;
  const spansRows = changes.length > 0 && back > 1;
  const name = lagged(spansRows ? `${changed} over ${back} rows` : changed, season);
  // What the recent values already add up to would only make the inputs collinear.
  const covered = season + (spansRows ? back - 1 : 0) < back + lags;
  return [
    ...recent,
    ...(covered ? [] : [{ name, source: 'response', lag: season } as const]),
    past(season + back),
  ];
}

export function checkInputCount(count: number, parameter: 'lags' | 'inputLags'): void {
  if (count > MOST_INPUTS)
    throw new DataError(
      `The model has ${count} inputs, lags included, and the limit is ${MOST_INPUTS}.`,
      parameter,
    );
}

/** The row at time t has the target at t, and inputs from t − horizon back. */
export function specify(
  { target, variables }: RegressionData,
  settings: InputSettings,
): { specification: Specification; response: Response } {
  const { targetName, inputLags, horizon = variables.length ? 0 : 1 } = settings;
  const preparation = targetPreparation(target, settings.steps);
  const response = responseOf(target, preparation, horizon);
  const chooses = settings.lags === undefined && variables.length === 0 && settings.model !== 'spline';
  const lags = chooses
    ? defaultLags({ ...target, values: response.past })
    : (settings.lags ?? (variables.length ? 0 : 1));
  const back = Math.max(1, horizon);
  const season = horizon > 0 ? seasonalLag(response.actual, horizon) : null;
  const all: Input[] = [
    ...variables.flatMap(({ name }, index) =>
      range(horizon, horizon + inputLags + 1).map((lag): Input => ({
        name: lagged(name, lag),
        source: 'variable',
        index,
        lag,
      })),
    ),
    ...pastInputs(targetName, preparation.changes, lags, back, chooses ? season : null),
    ...(preparation.trend ? [{ name: 'trend, per row', source: 'trend', lag: horizon } as const] : []),
    ...preparation.periods.flatMap((period) => seasonInputs(period, horizon)),
  ];
  const inputs = [...new Map(all.map((input) => [input.name, input])).values()];
  if (inputs.length === 0)
    throw new DataError('There is nothing to predict from. Choose inputs, or lags of the target.', 'inputs');
  checkInputCount(inputs.length, 'lags');
  return { specification: { targetName, preparation, lags, horizon, seasonalLag: season, inputs }, response };
}

export function termsOf(data: RegressionData, response: Response, inputs: Input[]): Term[] {
  const elapsed = (): Float64Array => data.elapsed ?? rowsSinceStart(data.target);
  const valuesOf = (input: Input): Float64Array => {
    switch (input.source) {
      case 'variable':
        return data.variables[input.index].values;
      case 'past':
        return response.past;
      case 'response':
        return response.values;
      case 'trend':
        return elapsed();
      case 'season':
        return elapsed().map((row) => Math[input.wave](2 * Math.PI * input.cyclesARow * row));
    }
  };
  return inputs.map((input) => ({ values: valuesOf(input), lag: input.lag }));
}

/** How many rows before the target the inputs and the changes look. */
export function reachOf({ inputs, preparation: { changes }, horizon }: Specification): number {
  const overHorizon = changes.length * Math.max(1, horizon);
  const behind = { past: changes.length, response: overHorizon, variable: 0, trend: 0, season: 0 };
  return Math.max(overHorizon, ...inputs.map(({ source, lag }) => lag + behind[source]));
}
