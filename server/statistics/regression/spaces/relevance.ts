import { sum } from 'd3-array';
import { rankingOf } from '../../numerics/ranks';
import { cutEvenly, type Span } from '../../numerics/span';
import { standardised, summarise } from '../../numerics/summary';
import { type Design, rowsOf, spreadRows } from '../design';
import { predictAll, predictorOf } from '../predictor';
import { ridgePath } from '../ridge';
import { kernelMap } from './kernel';
import { kernels } from './kernels';

/** The rough fits. Few rows get a larger λ, so that n·λ is at least `leastAlpha`. */
const LEARNING = { rows: 1500, rank: 80, rounds: 3, probes: 120, lambda: 1e-4, leastAlpha: 0.1 };
/** In standard deviations of the input. */
const NUDGE = 0.25;
const BINS = 8;
/** An input may matter only together with another, so one that shows nothing alone starts with this much of the variance. */
const UNSEEN_SHARE = 0.02;

/** The share of a standardised target's variance that bins of the input explain beyond chance. */
function shareExplained(input: Float64Array, target: Float64Array): number {
  const { order } = rankingOf(input);
  const explained = sum(
    cutEvenly({ start: 0, end: order.length }, BINS),
    ({ start, end }) => sum(order.subarray(start, end), (row) => target[row]) ** 2 / (end - start),
  );
  return Math.max(0, (explained - BINS) / order.length);
}

/** With a mean square of 1, as equal scales have. */
function normalised(scales: number[]): number[] {
  const size = Math.sqrt(sum(scales, (scale) => scale ** 2) / scales.length);
  return scales.map((scale) => (size > 0 ? scale / size : 1));
}

/** How far a rough kernel fit moves when each input is nudged. */
function sensitivities(sample: Design, scales: number[], tick: () => void): number[] {
  const all = [{ start: 0, end: sample.target.length }];
  const settings = {
    kernel: kernels['matern-1.5'],
    bandwidth: 2 * Math.sqrt(scales.length),
    maxRank: LEARNING.rank,
    tick,
  };
  const map = kernelMap(sample, all, settings, scales);
  const lambda = Math.max(LEARNING.lambda, LEARNING.leastAlpha / sample.target.length);
  const solution = ridgePath(map, map.moments(sample, all, 0)).solve(lambda)!;
  const probes = rowsOf(sample, spreadRows(all, LEARNING.probes)).inputs;
  const predictor = predictorOf(map, solution, { centre: 0 });
  const base = predictAll(predictor, probes);
  return probes.map((values, d) => {
    const step = NUDGE * summarise(sample.inputs[d]).sd;
    const nudged = predictAll(
      predictor,
      probes.with(
        d,
        values.map((value) => value + step),
      ),
    );
    return Math.sqrt(sum(nudged, (value, row) => (value - base[row]) ** 2));
  });
}

/**
 * A scale for each input, by which distances along it count in the kernel. Each round sets the scales to the last
 * fit's mean gradient, as a diagonal recursive feature machine does (Radhakrishnan and others, 2024).
 */
export function learnScales(design: Design, spans: Span[], tick: () => void): number[] {
  const { inputs, target } = rowsOf(design, spreadRows(spans, LEARNING.rows));
  const sample = { inputs, target: standardised(target) };
  let scales = normalised(
    inputs.map((input) => Math.sqrt(UNSEEN_SHARE + shareExplained(input, sample.target))),
  );
  for (let round = 0; round < LEARNING.rounds; round++)
    scales = normalised(sensitivities(sample, scales, tick));
  return scales;
}
