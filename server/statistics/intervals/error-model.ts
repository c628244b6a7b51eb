import { summarise } from '../numerics/summary';
import { minus } from '../series/arithmetic';
import type { DatedSeries } from '../series/panel';
import { differenceExpansion } from './difference';
import { type Expansion, withValues } from './expansion';
import { correlationExpansion, meanExpansion, sdExpansion, sharpeExpansion } from './moments';
import { quantileExpansion } from './quantile';
import { deseasoned, deseasonedBy } from './seasons';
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
  | { statistic: 'difference'; sides: Float64Array; of: 'periods' | 'groups' };

/** An estimate, and how its error comes about. */
export interface ErrorModel {
  expansion: Expansion;
  error: StandardError;
  /** The influence values without their seasons. */
  noise: DatedSeries;
  seasons: number[];
  wandering: Wandering;
}

type Times = Float64Array | null | undefined;

const LEAST_FIRST: Wandering[] = ['no', 'perhaps', 'yes'];

/** A slow cycle passes for a walk until it is removed. A walk that is small beside the cycles is no ground to refuse. */
function wanderingBesideSeasons(given: DatedSeries, adjusted: DatedSeries): Wandering {
  if (given.levels) return 'no';
  const wandering = wanderingOf(adjusted);
  return wandering === 'yes' && adjusted !== given && wanderingOf(given) === 'no' ? 'perhaps' : wandering;
}

/** What is left of an unfinished cycle counts as error. */
const withUnfinished = (error: StandardError, offset: number): StandardError => ({
  ...error,
  standardError: Math.hypot(error.standardError, offset),
});

/** For a statistic that is linear in the values, so that the seasons can be taken out of those. */
function linearModel(
  series: DatedSeries,
  expand: (series: DatedSeries) => Expansion,
  times: Times,
): ErrorModel {
  const expansion = expand(series);
  const { series: adjusted, seasons } = deseasonedBy(series, expansion.residuals ?? series.values, times);
  const { estimate, influence, error } = seasons.length ? expand(adjusted) : expansion;
  return {
    expansion,
    error: withUnfinished(error ?? standardErrorOf(influence), estimate - expansion.estimate),
    noise: influence,
    seasons,
    wandering: wanderingBesideSeasons(expansion.influence, influence),
  };
}

/** The season of a square or an indicator is not that of the values, so it is sought in the influence values. */
function generalModel(expansion: Expansion, wandering: Wandering, times: Times): ErrorModel {
  const { influence } = expansion;
  const { series: noise, seasons } = deseasoned(influence, times);
  const error = seasons.length
    ? withUnfinished(standardErrorOf(noise), summarise(noise.values).mean - summarise(influence.values).mean)
    : (expansion.error ?? standardErrorOf(noise));
  return { expansion, error, noise, seasons, wandering };
}

/** A cycle tilts a line even when it is finished, so the slope is that of the series without its seasons. */
function trendModel(given: DatedSeries, clock: Float64Array | undefined, times: Times): ErrorModel {
  const first = lineThrough(given, clock);
  const { series, seasons } = deseasonedBy(given, first.residuals, times);
  const line = seasons.length ? lineThrough(series, clock) : first;
  const wanders = wandersAboutLine(withValues(series, line.residuals));
  const expansion = trendExpansion(series, line, wanders);
  const { influence, error = standardErrorOf(influence) } = expansion;
  return { expansion, error, noise: influence, seasons, wandering: wanders ? 'yes' : 'no' };
}

function wanderingOfColumn(series: DatedSeries, times: Times): Wandering {
  return wanderingOf(series) === 'no'
    ? 'no'
    : wanderingBesideSeasons(series, deseasoned(series, times).series);
}

function differenceModel(
  series: DatedSeries,
  question: Question & { statistic: 'difference' },
  times: Times,
): ErrorModel {
  if ('other' in question)
    return linearModel(withValues(series, minus(series.values, question.other)), meanExpansion, times);
  const expand = (each: DatedSeries): Expansion => differenceExpansion(each, question.sides);
  if (question.of === 'periods') return linearModel(series, expand, times);
  // That sunny days fall in summer is part of how they differ from rainy ones.
  const expansion = expand(series);
  return generalModel(expansion, wanderingOfColumn(expansion.influence, times), times);
}

export function errorModelOf(series: DatedSeries, question: Question, times: Times): ErrorModel {
  switch (question.statistic) {
    case 'mean':
      return linearModel(series, meanExpansion, times);
    case 'difference':
      return differenceModel(series, question, times);
    case 'trend':
      return trendModel(series, question.clock, times);
    case 'quantile':
      return generalModel(
        quantileExpansion(series, question.probability),
        wanderingOfColumn(series, times),
        times,
      );
    case 'sharpe':
      return generalModel(sharpeExpansion(series), wanderingOfColumn(series, times), times);
    case 'sd': {
      const ofMean = linearModel(series, meanExpansion, times);
      return generalModel(sdExpansion(series, ofMean.error.standardError), ofMean.wandering, times);
    }
    case 'correlation': {
      // It takes two walks to make a spurious correlation.
      const each = [series.values, question.other].map((values) =>
        wanderingOfColumn(withValues(series, values), times),
      );
      const least = LEAST_FIRST.find((degree) => each.includes(degree))!;
      return generalModel(correlationExpansion(series, question.other), least, times);
    }
  }
}
