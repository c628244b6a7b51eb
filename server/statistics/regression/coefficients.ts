import { sum } from 'd3-array';
import { longRunVariance } from '../intervals/long-run-variance';
import { marginOf, standardErrorOf } from '../intervals/standard-error';
import { minus } from '../series/arithmetic';
import { type DatedSeries, totalsByDate } from '../series/panel';
import type { Run } from '../series/series';
import { isTimeLike } from './design';
import type { Placement } from './memory';
import { predictAll, predictorOf } from './predictor';
import type { Regression } from './regress';
import type { TargetSums } from './space';
import { determinesLeastSquares, type LinearSpace, varyingInputs } from './spaces/linear';

export interface Estimate {
  estimate: number;
  /** The 95% interval. */
  lower: number;
  upper: number;
}

export interface Coefficient extends Estimate {
  name: string;
  /** Where the model is penalised, and the inputs also determine the unpenalised fit. */
  leastSquares?: Estimate;
}

export interface LinearSummary {
  intercept: number;
  coefficients: Coefficient[];
  /** The inputs are few enough, and differ enough, to determine an unpenalised fit. */
  determined: boolean;
}

const LEVEL = 0.95;
/** Each batch costs a solve, of the inputs squared. A long-run variance reads only the slowest 200 cosines. */
const BATCHES = { work: 2e7, fewest: 40, most: 2048, fewestOfASeries: 16 };

/** Neighbouring rows of one series, whose influences are added up. The total's variance stays the same. */
interface Batches {
  ofRow: Int32Array;
  sizes: number[];
  layout: Omit<DatedSeries, 'values'>;
}

function batchesOf({ positions, clock, runs, dates: panel }: Placement, inputs: number): Batches {
  const affordable = Math.max(BATCHES.fewest, Math.min(BATCHES.most, BATCHES.work / inputs ** 2));
  const count = panel ? Math.max(BATCHES.fewestOfASeries, affordable / (runs.at(-1)!.group + 1)) : affordable;
  const width = Math.ceil((panel ? clock.length : positions.length) / count);
  const rowAt = new Int32Array(runs.at(-1)!.end).fill(-1);
  for (let row = 0; row < positions.length; row++) rowAt[positions[row]] = row;
  const ofRow = new Int32Array(positions.length);
  const sizes: number[] = [];
  const dates: number[] = [];
  const groups: Run[] = [];
  for (const run of runs) {
    const group = panel ? run.group : 0;
    for (const row of rowAt.subarray(run.start, run.end)) {
      if (row < 0) continue;
      const date = Math.floor((panel ? clock.ticks[row] : row) / width);
      const opens = groups.at(-1)?.group !== group;
      if (opens) groups.push({ start: sizes.length, end: sizes.length, group });
      if (opens || date !== dates.at(-1)) {
        sizes.push(0);
        dates.push(date);
        groups.at(-1)!.end++;
      }
      ofRow[row] = sizes.length - 1;
      sizes[sizes.length - 1]++;
    }
  }
  return { ofRow, sizes, layout: { runs: groups, dates } };
}

/** The slopes at one λ, each with an interval from its influence values, which allows for dependence. */
function slopesAt(regression: Regression, space: LinearSpace, batches: Batches, lambda: number): Estimate[] {
  const { problem, map, path } = regression;
  const { design, plan, centre, tick } = problem;
  const { ofRow, sizes, layout } = batches;
  const solution = path.solve(lambda)!;
  const residuals = minus(design.target, predictAll(predictorOf(map, solution, { centre }), design.inputs));
  const sums = space.targetSums(design.inputs, residuals, ofRow, sizes.length);
  // The fit is linear in the target, so a batch's influence is the fit to its own residuals.
  const slopesFor = (targets: TargetSums[]): number[][] =>
    path.solveFor(lambda, targets).map((each) => space.coefficients(each).slopes);
  const influences = slopesFor(sums);
  const smallSample = Math.sqrt(plan.rows / Math.max(1, plan.rows - path.describe(lambda).degreesOfFreedom));

  // A fit takes the slowest part of the noise out of the influence values of time, which then understate the error.
  const marginOverTime = (j: number): number => {
    const noise = totalsByDate({ ...layout, values: Float64Array.from(sums, ({ free }) => free[0]) });
    const { variance, degreesOfFreedom } = longRunVariance(noise.filter(Number.isFinite), 'slope');
    const inverseGram = slopesFor([space.unitSums(j)])[0][j];
    return marginOf(
      { standardError: Math.sqrt((variance / plan.rows) * inverseGram), degreesOfFreedom },
      LEVEL,
    );
  };
  return space.coefficients(solution).slopes.map((estimate, j) => {
    tick();
    if (regression.constant[j]) return { estimate: 0, lower: 0, upper: 0 };
    const perRow = sum(influences, (each) => each[j]) / plan.rows;
    const values = new Float64Array(sizes.length);
    for (let k = 0; k < values.length; k++) values[k] = sizes.length * (influences[k][j] - sizes[k] * perRow);
    const margin = Math.max(
      smallSample * marginOf(standardErrorOf({ ...layout, values }), LEVEL),
      isTimeLike(design.inputs[j]) ? marginOverTime(j) : 0,
    );
    return { estimate, lower: estimate - margin, upper: estimate + margin };
  });
}

/** A linear model's coefficients, in the units of its inputs and its response. Null for another model. */
export function linearSummary(regression: Regression): LinearSummary | null {
  const { problem, path, solution, validation, placement, specification } = regression;
  if (validation.space.model !== 'linear') return null;
  const space = validation.space as LinearSpace;
  const inputs = varyingInputs(problem.design);
  const batches = batchesOf(placement, specification.inputs.length);
  const unpenalised = 10 ** space.grid.lowest;
  const determined = problem.plan.rows > 2 * (inputs + 1) && determinesLeastSquares(path, inputs);
  const slopes = slopesAt(regression, space, batches, validation.best.lambda);
  const plain =
    determined && validation.best.lambda > unpenalised
      ? slopesAt(regression, space, batches, unpenalised)
      : null;
  return {
    intercept: space.coefficients(solution).intercept + problem.centre,
    coefficients: slopes.map((slope, j) => ({
      name: specification.inputs[j].name,
      ...slope,
      ...(plain && { leastSquares: plain[j] }),
    })),
    determined,
  };
}
