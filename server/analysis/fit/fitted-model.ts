import type { ResolvedFitOptions } from '../../contract/options/fit';
import { stepsOf } from '../../contract/options/preparation';
import { UserError } from '../../contract/user-error';
import type { RegressionData } from '../../statistics/regression/inputs';
import { regress, type Regression } from '../../statistics/regression/regress';
import { seriesOf } from '../../table/series-of';
import type { Table } from '../../table/table';
import { clockOf, isPanel } from '../clock';
import type { AnalysisContext } from '../context';
import { type Choices, choicesFor } from './choices';
import { elapsedRows, type Pace, steadyPace, valuesOf, type Variable } from './variables';

export interface FittedModel extends Regression {
  options: ResolvedFitOptions;
  choices: Choices;
  data: RegressionData;
  /** What places a trend and seasons in time, where the model has them and the rows keep a steady pace. */
  pace: Pace | null;
}

/** A file to predict need not hold the target. */
export function dataOf(table: Table, { target, variables }: Choices, pace: Pace | null): RegressionData {
  const { runs } = table.timeline;
  return {
    target: table.columns.some(({ name }) => name === target)
      ? seriesOf(table, target)
      : { values: new Float64Array(runs.at(-1)!.end).fill(NaN), runs },
    variables: variables.map((variable) => ({ name: variable.name, values: valuesOf(table, variable) })),
    elapsed: pace ? elapsedRows(table, pace) : undefined,
  };
}

export function fitModel(
  table: Table,
  options: ResolvedFitOptions,
  { progress }: AnalysisContext,
): FittedModel {
  const choices = choicesFor(table, options);
  const steps = stepsOf(options);
  const pace = steps.some(({ kind }) => kind === 'detrend' || kind === 'deseason') ? steadyPace(table) : null;
  const data = dataOf(table, choices, pace);
  const panelClock = isPanel(table.timeline) ? clockOf(table) : undefined;
  try {
    const regression = regress(data, { ...options, targetName: choices.target, steps, panelClock, progress });
    return { ...regression, options, choices, data, pace };
  } catch (error) {
    throw UserError.from(error) ?? error;
  }
}

/** The variable behind an input, if it is one. */
export function variableOf({ specification, choices }: FittedModel, input: number): Variable | undefined {
  const each = specification.inputs[input];
  return each.source === 'variable' ? choices.variables[each.index] : undefined;
}
