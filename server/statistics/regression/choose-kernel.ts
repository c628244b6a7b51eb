import { least } from 'd3-array';
import { rowsOf, spreadRows } from './design';
import { designFolds } from './folds';
import type { Space } from './space';
import { EXACT_ROWS, kernelSpace } from './spaces/kernel';
import { type Kernel, type KernelName, kernels } from './spaces/kernels';
import { type Problem, validate } from './validate';

/** What is left out is chosen by cross-validation. */
export interface KernelChoice {
  kernel?: KernelName;
  bandwidth?: number;
}

/** The search runs on a thinned series and few features; only its winner gets all of both. */
const SEARCH = { rows: 4000, rank: 96, doublings: 8, widest: 40 };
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
  const trial = (kernel: Kernel, bandwidth: number): { kernel: Kernel; bandwidth: number; error: number } => {
    const space = kernelSpace(small.design, { kernel, bandwidth, maxRank: SEARCH.rank, tick });
    return { kernel, bandwidth, error: validate(space, small).best.error };
  };
  const climb = (kernel: Kernel, from: number): ReturnType<typeof trial> => {
    const start = trial(kernel, given.bandwidth ?? from);
    let best = start;
    for (const factor of given.bandwidth ? [] : [0.5, 2]) {
      for (let steps = 0; steps < SEARCH.doublings && best.bandwidth * factor <= widest; steps++) {
        const next = trial(kernel, best.bandwidth * factor);
        const worthGoingOn = next.error < 0.998 * best.error;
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
  return kernelSpace(design, { kernel, bandwidth, maxRank: rankFor(plan.rows), tick });
}
