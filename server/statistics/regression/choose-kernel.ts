import { least } from 'd3-array';
import type { Span } from '../numerics/span';
import { countRows, rowsOf, spreadRows } from './design';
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

function rankFor(rows: number): number {
  return rows <= EXACT_ROWS ? EXACT_ROWS : rows <= 50_000 ? 300 : 200;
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

/** Chooses the kernel and bandwidth that the user has left open, halving or doubling the bandwidth while that helps. */
export function chooseKernel(problem: Problem, given: KernelChoice): Space {
  const { design, plan, tick } = problem;
  const small = thinned(problem);
  // Any wider, and the kernel is a linear model.
  const widest = SEARCH.widest * Math.sqrt(design.inputs.length);
  const learns = design.inputs.length > 1 && given.bandwidth === undefined;
  const overall = learns ? learnScales(design, [{ start: 0, end: plan.rows }], tick) : null;
  const trial = (kernel: Kernel, bandwidth: number): { kernel: Kernel; bandwidth: number; error: number } => {
    const settings = { kernel, bandwidth, maxRank: SEARCH.rank, tick };
    const space = kernelSpace(small.design, settings, overall ? () => overall : undefined);
    return { kernel, bandwidth, error: validate({ ...space, sharesFeatures: true }, small).best.error };
  };
  const climb = (kernel: Kernel, from: number): ReturnType<typeof trial> => {
    const start = trial(kernel, given.bandwidth ?? from);
    let best = start;
    for (const factor of given.bandwidth ? [] : [0.5, 2]) {
      for (let steps = 0; steps < SEARCH.doublings && best.bandwidth * factor <= widest; steps++) {
        const next = trial(kernel, best.bandwidth * factor);
        const worthGoingOn = next.error < (1 - SEARCH.leastGain) * best.error;
        if (next.error < best.error) best = next;
        if (!worthGoingOn) break;
      }
      if (best !== start) break;
    }
    return best;
  };

  let from = Math.sqrt(design.inputs.length);
  const results = (given.kernel ? [given.kernel] : TRIED).map((name) => {
    const settled = given.kernel && given.bandwidth;
    const result = settled
      ? { kernel: kernels[name], bandwidth: given.bandwidth!, error: 0 }
      : climb(kernels[name], from);
    // A rougher kernel needs a wider bandwidth for the same fit.
    from = 2 * result.bandwidth;
    return result;
  });
  const { kernel, bandwidth } = least(results, ({ error }) => error)!;
  // The error that is reported comes from scales that each fold has learned from its own training rows.
  const scalesFrom = (spans: Span[]): number[] =>
    countRows(spans) === plan.rows ? overall! : learnScales(design, spans, tick);
  const settings = { kernel, bandwidth, maxRank: rankFor(plan.rows), tick };
  return kernelSpace(design, settings, learns ? scalesFrom : undefined);
}
