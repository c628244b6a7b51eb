import { range, sum } from 'd3-array';
import { normalScore } from '../../statistics/numerics/normal-scores';
import { summarise } from '../../statistics/numerics/summary';
import { rowsOf, spreadRows } from '../../statistics/regression/design';
import type { FittedModel } from './fitted-model';

export interface ResidualShape {
  /** Normal quantiles, and the standardised residuals' own. */
  normal: number[];
  quantiles: number[];
  /** The share beyond three standard deviations; a normal law has 0.27%. */
  outlying: number;
  /** The residuals' spread among the highest third of fitted values, over that among the lowest. */
  spreadRatio: number;
  /** The share of the residuals' variance that bins of the fitted value explain beyond chance. */
  pattern: number;
}

const ROWS = 20_000;
const POINTS = 200;
const BINS = 9;
/** Residuals this small beside the target are an exact fit's. */
const EXACT_FIT = 1e-4;
/** A `pattern` above this is a bend that the model misses. */
export const MISSED_BEND = 0.02;

/** Normal residuals have a quarter of this share beyond three standard deviations, and none this far out. */
const HEAVY = { outlying: 0.01, furthest: 6 };

export function residualShape({ fitted, residuals, residualMixing, problem }: FittedModel): ResidualShape {
  const sample = rowsOf(
    { inputs: [fitted], target: residuals },
    spreadRows([{ start: 0, end: fitted.length }], ROWS),
  );
  const { count, mean, sd } = summarise(sample.target);
  const sorted = sample.target.map((value) => (value - mean) / sd || 0).sort();
  // Ranks are spaced like a cosine, so that the tails get most of the points.
  const ranks = [
    ...new Set(
      Array.from({ length: POINTS }, (_, k) =>
        Math.round(((count - 1) * (1 - Math.cos((Math.PI * k) / (POINTS - 1)))) / 2),
      ),
    ),
  ];
  const byFitted = Float64Array.from(
    [...sample.target.keys()].sort((a, b) => sample.inputs[0][a] - sample.inputs[0][b]),
    (row) => sample.target[row],
  );
  const part = (k: number, parts: number): ReturnType<typeof summarise> =>
    summarise(byFitted.subarray((k * count) / parts, ((k + 1) * count) / parts));
  const explained = sum(range(BINS), (k) => ((part(k, BINS).mean - mean) / sd) ** 2) / BINS;
  const lowSpread = part(0, 3).sd;
  const highSpread = part(2, 3).sd;
  // Independent residuals explain about BINS ÷ count. This is three times that, and more as they depend on each other.
  const chance = (3 * BINS * (1 + 10 * residualMixing.curve.at(1))) / count;
  return {
    normal: ranks.map((rank) => normalScore(rank, count)),
    quantiles: ranks.map((rank) => sorted[rank]),
    outlying: sorted.filter((value) => Math.abs(value) > 3).length / count,
    spreadRatio: lowSpread > 0 && highSpread > 0 ? highSpread / lowSpread : 1,
    // What an exact fit leaves is the penalty's own trace.
    pattern: sd < EXACT_FIT * summarise(problem.design.target).sd ? 0 : Math.max(0, explained - chance),
  };
}

export const heavyTailed = ({ outlying, quantiles }: ResidualShape): boolean =>
  outlying > HEAVY.outlying || Math.max(-quantiles[0], quantiles.at(-1)!) > HEAVY.furthest;
