import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { max, mean, min, quantile, range } from 'd3-array';
import { interval } from '../../../server/statistics/library/interval';
import { hardware, mark, table } from '../print';
import { BEYOND, type IntervalCase, OTHERS, TUNED } from './interval-cases';

const PATHS = 600;
/** A bootstrap is slow, so the peers get the first paths only. */
const PEER_PATHS = 100;
const TARGETS = { mean: 0.93, worst: 0.89, width: 1.3 };

interface Timed {
  lower: number | null;
  upper: number | null;
  seconds: number;
}

interface Score {
  coverage: number;
  width: number;
  seconds: number;
}

function peerIntervals(paths: ReturnType<IntervalCase['draw']>[]): Timed[][] {
  const python = process.env.ARCH_PYTHON;
  if (!python) return [];
  const plain = (_: string, value: unknown) => (value instanceof Float64Array ? [...value] : value);
  const output = execFileSync(python, [join('test', 'bench', 'accuracy', 'interval_peers.py')], {
    input: paths.map((path) => JSON.stringify(path, plain)).join('\n'),
    encoding: 'utf8',
    env: { ...process.env, OMP_NUM_THREADS: '1' },
  });
  const results: Timed[][] = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return [0, 1].map((peer) => results.map((each) => each[peer]));
}

/** Ours, then each peer's. A refusal is a miss. The ideal width holds the middle 95% of the estimates. */
function scoresOf({ draw, truth }: IntervalCase, seed: number): Score[] {
  const paths = range(PATHS).map((path) => draw(seed + path));
  const start = process.cpuUsage();
  const results = paths.map(({ values, options }) => interval(values, options));
  const { user, system } = process.cpuUsage(start);
  const ours = results.map((result) => ({ ...result, seconds: (user + system) / 1e6 / PATHS }));
  const estimates = results.map(({ estimate }) => estimate);
  const ideal = quantile(estimates, 0.975)! - quantile(estimates, 0.025)!;
  return [ours, ...peerIntervals(paths.slice(0, PEER_PATHS))].map((intervals: Timed[]) => ({
    coverage: mean(intervals, ({ lower, upper }) =>
      Number(lower !== null && lower <= truth && truth <= upper!),
    )!,
    width: mean(intervals, ({ lower, upper }) => (lower === null ? undefined : upper! - lower))! / ideal,
    seconds: mean(intervals, ({ seconds }) => seconds)!,
  }));
}

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const METHODS = ['MixLens', "arch's stationary bootstrap", "statsmodels' Newey–West"];

function summarise(title: string, cases: Score[][]) {
  const row = table(
    title,
    'method',
    'mean coverage',
    'worst',
    'mean error',
    'width ÷ ideal',
    'widest',
    'ms each',
  );
  for (const k of range(cases[0].length)) {
    const scores = cases.map((each) => each[k]);
    const coverage = mean(scores, (score) => score.coverage)!;
    const worst = min(scores, (score) => score.coverage)!;
    const width = mean(scores, (score) => score.width)!;
    const judged = (met: boolean) => (k ? '' : mark(met));
    row(
      METHODS[k],
      percent(coverage) + judged(coverage >= TARGETS.mean),
      percent(worst) + judged(worst >= TARGETS.worst),
      percent(mean(scores, (score) => Math.abs(score.coverage - 0.95))!),
      width.toFixed(2) + judged(width <= TARGETS.width),
      max(scores, (score) => score.width)!.toFixed(2),
      (1000 * mean(scores, (score) => score.seconds)!).toFixed(1),
    );
  }
}

/** ARCH_PYTHON names an interpreter with arch and statsmodels. Without it the peers are left out. */
export function benchIntervals(seed: number) {
  const sets = [TUNED, OTHERS, BEYOND];
  const peers = process.env.ARCH_PYTHON ? ['bootstrap', 'Newey–West'] : [];
  const row = table(
    `95% intervals, ${PATHS} paths (${hardware()})`,
    'statistic, process, rows',
    'covers',
    'width ÷ ideal',
    ...peers,
  );
  const [tuned, others] = sets.map((cases) =>
    cases.map((each) => {
      const scores = scoresOf(each, seed + PATHS * sets.flat().indexOf(each));
      const [ours, ...theirs] = scores;
      row(
        each.name,
        percent(ours.coverage),
        ours.width.toFixed(2),
        ...theirs.map(({ coverage }) => percent(coverage)),
      );
      return scores;
    }),
  );
  summarise(`The first ${tuned.length} cases, on whose kinds the constants were set`, tuned);
  summarise(`The next ${others.length}`, others);
  summarise(`Those ${tuned.length + others.length} together`, [...tuned, ...others]);
}
