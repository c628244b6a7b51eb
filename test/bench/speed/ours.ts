// node ours.cjs JOB FILE...: the counterpart of peers.py. Times one job on data that is already in memory.
import { mean } from 'd3-array';
import { bootstrapLengths } from '../../../server/statistics/blocks/bootstrap';
import { decoded } from '../../../server/files/decode';
import { diskFile } from '../../../server/files/disk-file';
import { histogramEstimate } from '../../../server/statistics/mixing/histogram/estimate';
import { sequentialClock } from '../../../server/statistics/blocks/clock';
import { designFolds } from '../../../server/statistics/regression/folds';
import { ridgePath } from '../../../server/statistics/regression/ridge';
import type { Space } from '../../../server/statistics/regression/space';
import { chooseKernel } from '../../../server/statistics/regression/choose-kernel';
import { linearSpace } from '../../../server/statistics/regression/spaces/linear';
import { splineSpace } from '../../../server/statistics/regression/spaces/spline';
import { type Problem, validate } from '../../../server/statistics/regression/validate';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { readTable } from '../../../server/table/read';

const [job, ...paths] = process.argv.slice(2);
const [data, test = data] = paths.map((path) =>
  readTable([decoded(diskFile(path))], {}).columns.map(({ values }) => values),
);
const histogram = (window: number) => () => {
  const { beta } = histogramEstimate([unbrokenSeries(data[0])], { window, bins: 16, binning: 'width' }, 100);
  return () => mean(beta);
};

/** Validates along the λ path and fits all rows. The result is the squared error on the test rows. */
const fitting =
  (spaceOf: (problem: Problem) => Space, scheme: 'blocked' | 'interleaved' = 'blocked') =>
  () => {
    const design = { inputs: data.slice(0, -1), target: data.at(-1)! };
    const plan = designFolds(sequentialClock(design.target.length), { scheme, memory: 0, horizon: 0 });
    const problem = { design, centre: 0, plan, tick() {} };
    const { whole, best } = validate(spaceOf(problem), problem);
    const { map, moments } = whole();
    const solution = ridgePath(map, moments).solve(best.lambda)!;
    return () => {
      const predicted = new Float64Array(test[0].length);
      map.predict(solution, test.slice(0, -1), { start: 0, end: predicted.length }, predicted);
      return mean(predicted, (value, row) => (value - test.at(-1)![row]) ** 2);
    };
  };
const kernel = fitting((problem) => chooseKernel(problem, { kernel: 'gaussian', bandwidth: 1.5 }));

const jobs: Record<string, () => () => number | undefined> = {
  histogram1: histogram(1),
  histogram2: histogram(2),
  bootstrap() {
    const { stationary } = bootstrapLengths(unbrokenSeries(data[0]));
    return () => stationary;
  },
  linear: fitting(({ design }) => linearSpace(design)),
  spline: fitting(({ design }) => splineSpace(design), 'interleaved'),
  kernel,
  nystroem: kernel,
};

const runs = [1, 2, 3].map(() => {
  const start = performance.now();
  return { result: jobs[job](), seconds: (performance.now() - start) / 1000 };
});
console.log(
  JSON.stringify({ seconds: Math.min(...runs.map(({ seconds }) => seconds)), result: runs[0].result() }),
);
