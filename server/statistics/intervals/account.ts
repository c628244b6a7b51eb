import { summarise } from '../numerics/summary';
import { differenceExpansion } from './difference';
import { type Expansion, withValues } from './expansion';
import { correlationExpansion, meanExpansion, sdExpansion, sharpeExpansion } from './moments';
import type { DatedSeries } from './panel';
import { quantileExpansion } from './quantile';
import { deseasoned, type Deseasoned } from './seasons';
import { type StandardError, standardErrorOf } from './standard-error';
import { lineThrough, trendExpansion } from './trend';
import { type Wandering, wanderingOf, wandersAboutLine } from './wandering';

/** A statistic, with what it needs beside the series. Every array has one entry a position. */
export type Question =
  | { statistic: 'mean' | 'sd' | 'sharpe' }
  | { statistic: 'quantile'; probability: number }
  /** `clock` is the time in rows, where that is not simply the position. */
  | { statistic: 'trend'; clock?: Float64Array }
  | { statistic: 'correlation'; other: Float64Array }
  /** The mean of the series less that of the other. */
  | { statistic: 'difference'; other: Float64Array }
  /** The mean where `sides` is 1 less the mean where it is 0. */
  | { statistic: 'difference'; sides: Float64Array };

/** An estimate, and how its error comes about. */
export interface Account {
  expansion: Expansion;
  error: StandardError;
  /** The influence values without their seasons. */
  noise: DatedSeries;
  seasons: number[];
  wandering: Wandering;
}

type Times = Float64Array | null | undefined;

/** For a statistic that is linear in the values. What is left of an unfinished cycle counts as error. */
function linearAccount(
  series: DatedSeries,
  expand: (series: DatedSeries) => Expansion,
  times: Times,
): Account {
  const expansion = expand(series);
  const { series: adjusted, seasons } = deseasoned(series, times);
  const {
    estimate,
    influence,
    error = standardErrorOf(influence),
  } = seasons.length ? expand(adjusted) : expansion;
  return {
    expansion,
    error: { ...error, standardError: Math.hypot(error.standardError, estimate - expansion.estimate) },
    noise: influence,
    seasons,
    wandering: series.levels ? 'no' : wanderingOf(influence),
  };
}

/** The season of a square or an indicator is not that of the values, so it is sought in the influence values. */
function nonlinearAccount(expansion: Expansion, wandering: Wandering, times: Times): Account {
  const { series: noise, seasons } = deseasoned(expansion.influence, times);
  const error = standardErrorOf(noise);
  const unfinished = seasons.length
    ? summarise(noise.values).mean - summarise(expansion.influence.values).mean
    : 0;
  return {
    expansion,
    error: { ...error, standardError: Math.hypot(error.standardError, unfinished) },
    noise,
    seasons,
    wandering,
  };
}

/** A cycle tilts a line even when it is finished, so the slope is that of the series without its seasons. */
function trendAccount({ series, seasons }: Deseasoned, clock?: Float64Array): Account {
  const line = lineThrough(series, clock);
  const wanders = wandersAboutLine(withValues(series, line.residuals));
  const expansion = trendExpansion(series, line, wanders);
  const { influence, error = standardErrorOf(influence) } = expansion;
  return { expansion, error, noise: influence, seasons, wandering: wanders ? 'yes' : 'no' };
}

const LEAST_FIRST: Wandering[] = ['no', 'perhaps', 'yes'];

export function accountOf(series: DatedSeries, question: Question, times: Times): Account {
  const wandering = (values: Float64Array): Wandering => {
    const asGiven = series.levels ? 'no' : wanderingOf(withValues(series, values));
    // A slow cycle passes for a walk until it is removed.
    return asGiven === 'no' ? 'no' : wanderingOf(deseasoned(withValues(series, values), times).series);
  };
  switch (question.statistic) {
    case 'mean':
      return linearAccount(series, meanExpansion, times);
    case 'difference':
      return 'sides' in question
        ? linearAccount(series, (each) => differenceExpansion(each, question.sides), times)
        : linearAccount(
            withValues(
              series,
              series.values.map((value, t) => value - question.other[t]),
            ),
            meanExpansion,
            times,
          );
    case 'trend':
      return trendAccount(deseasoned(series, times), question.clock);
    case 'quantile':
      return nonlinearAccount(
        quantileExpansion(series, question.probability),
        wandering(series.values),
        times,
      );
    case 'sharpe':
      return nonlinearAccount(sharpeExpansion(series), wandering(series.values), times);
    case 'sd': {
      const ofMean = linearAccount(series, meanExpansion, times);
      return nonlinearAccount(sdExpansion(series, ofMean.error.standardError), ofMean.wandering, times);
    }
    case 'correlation': {
      // It takes two walks to make a spurious correlation.
      const each = [series.values, question.other].map(wandering);
      const least = LEAST_FIRST.find((degree) => each.includes(degree))!;
      return nonlinearAccount(correlationExpansion(series, question.other), least, times);
    }
  }
}
