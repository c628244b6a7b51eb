import { least } from 'd3-array';
import type { Span } from '../numerics/span';
import { countRows, type Design, rowsOf, spreadRows } from './design';
import { designFolds } from './folds';
import type { Space } from './space';
import { EXACT_ROWS, kernelSpace } from './spaces/kernel';
import { type Kernel, type KernelName, kernels } from './spaces/kernels';
import { learnScales } from './spaces/relevance';
import { type Problem, validate } from './validate';

/** What is left out is chosen by cross-validation. */
export interface KernelChoice {
  kernel?: KernelName;
  bandwidth?: number;
}

/** The search runs on a thinned series and few features; only its winner gets all of both. */
const SEARCH = { rows: 4000, rank: 96, doublings: 8, widest: 40, leastGain: 0.002 };
const TRIED: KernelName[] = ['gaussian', 'matern-1.5'];

/** A kernel's features cost their number squared for each row, so a long series gets fewer. */
const RANK = { usual: 300, ofLong: 200, longFromRows: 50_000 };

function rankFor(rows: number): number {
  if (rows <= EXACT_ROWS) return EXACT_ROWS;
  return rows <= RANK.longFromRows ? RANK.usual : RANK.ofLong;
}

function thinned(problem: Problem): Problem {
  const { rows, clock, request } = problem.plan;
  if (rows <= SEARCH.rows) return problem;
  const kept = spreadRows([{ start: 0, end: rows }], SEARCH.rows);
  const ticks = Int32Array.from(kept, (row) => clock.ticks[row]);
  // The gap is the full plan's, which fewer rows must not cap.
  const sameGap = { ...request, memory: 0, horizon: problem.plan.inTime.gap };
  return {
    ...problem,
    design: rowsOf(problem.design, kept),
    plan: designFolds({ ...clock, ticks }, sameGap),
  };
}

interface Trial {
  kernel: Kernel;
  bandwidth: number;
  /** Mean squared, on the thinned rows. */
  error: number;
}

/** Halves or doubles the bandwidth while that helps. */
function climb(start: Trial, widest: number, trialAt: (bandwidth: number) => Trial): Trial {
  let best = start;
  for (const factor of [0.5, 2]) {
    for (let steps = 0; steps < SEARCH.doublings && best.bandwidth * factor <= widest; steps++) {
      const next = trialAt(best.bandwidth * factor);
      const worthGoingOn = next.error < (1 - SEARCH.leastGain) * best.error;
      if (next.error < best.error) best = next;
      if (!worthGoingOn) break;
    }
    if (best !== start) break;
  }
  return best;
}

function bestTrial(
  given: KernelChoice,
  inputs: number,
  trial: (kernel: Kernel, bandwidth: number) => Trial,
): Trial {
  if (given.kernel && given.bandwidth)
    return { kernel: kernels[given.kernel], bandwidth: given.bandwidth, error: NaN };
  const results: Trial[] = [];
  for (const name of given.kernel ? [given.kernel] : TRIED) {
    const trialAt = (bandwidth: number): Trial => trial(kernels[name], bandwidth);
    // A rougher kernel needs a wider bandwidth for the same fit.
    const from = results.length ? 2 * results.at(-1)!.bandwidth : Math.sqrt(inputs);
    // Any wider, and the kernel is a linear model.
    const widest = SEARCH.widest * Math.sqrt(inputs);
    results.push(given.bandwidth ? trialAt(given.bandwidth) : climb(trialAt(from), widest, trialAt));
  }
  return least(results, ({ error }) => error)!;
}

export interface ChosenKernel extends Space {
  /** The same kernel with the search's few features, and its error there. */
  sketch: { space: Space; error: number };
}

/** Chooses the kernel and bandwidth that the user has left open. */
export function chooseKernel(problem: Problem, given: KernelChoice): ChosenKernel {
  const { design, plan, tick } = problem;
  const small = thinned(problem);
  const learns = design.inputs.length > 1 && given.bandwidth === undefined;
  const overall = learns ? learnScales(design, [{ start: 0, end: plan.rows }], tick) : null;
  const sketchOn = (rows: Design, kernel: Kernel, bandwidth: number): Space => ({
    ...kernelSpace(
      rows,
      { kernel, bandwidth, maxRank: SEARCH.rank, tick },
      overall ? () => overall : undefined,
    ),
    sharesFeatures: true,
  });
  const { kernel, bandwidth, error } = bestTrial(given, design.inputs.length, (kernel, bandwidth) => ({
    kernel,
    bandwidth,
    error: validate(sketchOn(small.design, kernel, bandwidth), small).best.error,
  }));
  // The error that is reported comes from scales that each fold has learned from its own training rows.
  const scalesFrom = (spans: Span[]): number[] =>
    countRows(spans) === plan.rows ? overall! : learnScales(design, spans, tick);
  const settings = { kernel, bandwidth, maxRank: rankFor(plan.rows), tick };
  return {
    ...kernelSpace(design, settings, learns ? scalesFrom : undefined),
    sketch: { space: sketchOn(design, kernel, bandwidth), error },
  };
}
