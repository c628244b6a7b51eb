import { least, mean, range } from 'd3-array';
import heldOut from '../../simulate/held-out-processes.json';
import { type KnownProcess, simulate } from '../../simulate/processes';
import reference from '../../simulate/reference-processes.json';
import tuning from '../../simulate/tuning-processes.json';
import unseen from '../../simulate/unseen-processes.json';
import wide from '../../simulate/wide-processes.json';
import { mark, percent, table } from '../print';
import { type PathScore, scorePath } from './curve-score';
import { tunedHistogramError } from './tuned-histogram';

/** With the targets: the least ratio of errors for textbook and other processes, and the widest band. */
const SIZES = [
  { n: 1000, paths: 24, ratio: { textbook: 3, other: 1.5 }, width: 0.16 },
  { n: 10_000, paths: 8, ratio: { textbook: 5, other: 2.5 }, width: 0.08 },
  { n: 100_000, paths: 3, ratio: { textbook: 5, other: 4 }, width: 0.05 },
];
const TARGETS = { thinning: 0.85, coverage: 0.85, worstCoverage: 0.6 };

/** Nothing was tuned on `unseen`. */
export const curveSets = { textbook: [...reference, ...heldOut], wide, tuning, unseen } as Record<
  string,
  KnownProcess[]
>;

interface Result {
  name: string;
  baseline: number;
  scores: PathScore[];
}

function cells(results: Result[], ratioWanted: number, widest: number): string[] {
  const of = (key: keyof PathScore, some = results) =>
    mean(
      some.flatMap(({ scores }) => scores),
      (score) => score[key],
    ) ?? NaN;
  const baseline = mean(results, (result) => result.baseline)!;
  const ratio = baseline / of('error');
  const worst = least(results, (result) => of('coverage', [result]))!;
  const worstCoverage = of('coverage', [worst]);
  return [
    of('error').toFixed(4),
    baseline.toFixed(4),
    ratio.toFixed(1) + mark(ratio >= ratioWanted),
    percent(of('coverage')) + mark(of('coverage') >= TARGETS.coverage),
    `${percent(worstCoverage)} ${worst.name}${mark(worstCoverage >= TARGETS.worstCoverage)}`,
    of('width').toFixed(3) + mark(of('width') <= widest),
    percent(of('thinning')) + mark(of('thinning') >= TARGETS.thinning),
    percent(of('block')),
    percent(of('bounded')),
  ];
}

export function benchCurves(sets: Record<string, KnownProcess[]>, seed: number, detailed: boolean) {
  const row = table(
    'The β curve',
    ...['set', 'n', 'our error', "tuned histogram's", 'ratio', 'band holds truth', 'at worst', 'band width'],
    ...['thinning within 2×', 'block within 2×', 'lower bound holds'],
  );
  for (const [set, processes] of Object.entries(sets)) {
    for (const { n, paths: count, ratio, width } of SIZES) {
      const results = processes.map((process, index) => {
        const paths = range(count).map((path) => simulate(process, n, seed + n + 100 * index + path));
        return {
          name: process.name,
          baseline: tunedHistogramError(process.beta, paths),
          scores: paths.map((values) => scorePath(process.beta, values)),
        };
      });
      const print = (label: string, some: Result[]) =>
        row(
          label,
          n.toLocaleString('en'),
          ...cells(some, set === 'textbook' ? ratio.textbook : ratio.other, width),
        );
      if (detailed) for (const result of results) print(result.name, [result]);
      print(set, results);
    }
  }
}
