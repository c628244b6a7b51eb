// npm run bench:accuracy -- [curves] [verdicts] [intervals] [leads] [spline] [inputs] [irrelevant] [convergence] [--seed N] [--details] [--processes FILE]
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { benchCurves, curveSets } from './curves';
import { benchIntervals } from './intervals';
import { benchLeadLag } from './lead-lag';
import { convergence, dependentInputs, irrelevantInputs, splineOverTime } from './regression';
import { benchVerdicts } from './verdicts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '7000000' },
    details: { type: 'boolean', default: false },
    processes: { type: 'string' },
  },
});
const seed = Number(values.seed);
const sets = values.processes ? { given: JSON.parse(readFileSync(values.processes, 'utf8')) } : curveSets;

const parts = {
  curves: () => benchCurves(sets, seed, values.details),
  verdicts: () => benchVerdicts(seed, values.details),
  intervals: () => benchIntervals(seed),
  leads: () => benchLeadLag(seed),
  spline: () => splineOverTime(seed),
  inputs: () => dependentInputs(seed),
  irrelevant: () => irrelevantInputs(seed),
  convergence: () => convergence(seed),
};
for (const [name, run] of Object.entries(parts))
  if (positionals.length === 0 || positionals.includes(name)) run();
