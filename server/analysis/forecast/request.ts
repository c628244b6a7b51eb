import type { FitOptions, ResolvedFitOptions } from '../../contract/options/fit';
import { type Step, stepsOf, transformLabels } from '../../contract/options/preparation';
import { UserError } from '../../contract/user-error';
import type { Request } from '../../statistics/forecast/task';

/** These cannot be undone, so they change what is forecast. */
const ONE_WAY: Step['kind'][] = ['abs', 'square', 'drop-burn-in'];

/** The steps that make the series to forecast, and the request, in which the other steps narrow the choice of models. */
export function requestFrom(
  given: FitOptions,
  options: ResolvedFitOptions,
): { defining: Step[]; request: Request } {
  const all = stepsOf(options);
  const split = all.findLastIndex(({ kind }) => ONE_WAY.includes(kind)) + 1;
  const undone = all.slice(split);
  const count = (...kinds: Step['kind'][]): number =>
    undone.filter(({ kind }) => kinds.includes(kind)).length;
  if (count('difference', 'log-return') > 1)
    throw new UserError(
      `A forecast can undo one "${transformLabels.difference}" or "${transformLabels['log-return']}", not several.`,
      { options: ['transforms'] },
    );
  const periods = undone.flatMap((step) => (step.kind === 'deseason' ? (step.period ?? []) : []));
  return {
    defining: all.slice(0, split),
    request: {
      steps: options.steps!,
      level: options.level,
      periods: periods.length ? periods : undefined,
      log: count('log-return') > 0,
      difference: count('difference', 'log-return') > 0,
      trend: count('detrend') > 0,
      lags: options.lags,
      inputLags: given.inputLags,
      lambda: options.lambda,
    },
  };
}
