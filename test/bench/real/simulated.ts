import { mixing, type MixingResult } from '../../../server/statistics';
import { mark, percent, table } from '../print';
import { matches, stationaryPath, structuredPath, walkPath } from './structured-paths';

function found({ structure: { differenced, trend, seasons, shifts, burnIn }, remainder }: MixingResult) {
  const periods = seasons.map((period) => Number(period.toPrecision(5)));
  return JSON.stringify({
    differenced,
    trend,
    seasons: periods,
    shifts,
    burnIn,
    thinning: remainder?.blocks?.thinning,
  });
}

/** `details` lists each path that misses. */
export function benchSimulated(seed: number, paths: number, details: boolean) {
  const run = <P extends { values: Float64Array; times?: Float64Array }>(
    pathOf: (seed: number) => P,
    stride: number,
  ) =>
    Array.from({ length: paths }, (_, k) => {
      const path = pathOf(seed + stride * k);
      return { path, result: mixing(path.values, { times: path.times }) };
    });
  const misses: string[] = [];
  const row = table('Simulated series', 'check', 'paths', 'share', 'target');
  const score = <P extends { name: string }>(
    check: string,
    target: number,
    runs: { path: P; result: MixingResult }[],
    holds: (result: MixingResult, path: P) => boolean,
  ) => {
    const failed = runs.filter(({ path, result }) => !holds(result, path));
    misses.push(
      ...failed.map(({ path, result }) => `${check}: ${path.name}: ${result.verdict}, ${found(result)}`),
    );
    const share = 1 - failed.length / paths;
    row(
      check,
      `${paths - failed.length} of ${paths}`,
      percent(share) + mark(share >= target),
      percent(target),
    );
  };

  const structured = run(structuredPath, 3);
  score('Thinning within 2×', 0.9, structured, (result, { thinning }) => {
    const ratio = ((result.remainder ?? result).blocks?.thinning ?? Infinity) / thinning;
    return ratio >= 0.5 && ratio <= 2;
  });
  score('Exactly the seasons and shifts', 0.85, structured, ({ structure }, path) =>
    matches(structure, path),
  );
  score('Stationary: nothing removed', 0.95, run(stationaryPath, 1), ({ remainder }) => remainder === null);
  const walks = run(walkPath, 3);
  score(
    'Walk: no trend plus short memory',
    1,
    walks,
    ({ structure, remainder }) =>
      structure.differenced || !(structure.trend || structure.shifts.length) || !remainder?.blocks,
  );
  score('Walk: differenced', 0.95, walks, ({ structure }) => structure.differenced);
  if (details) console.log(`\n${misses.join('\n')}`);
}
