import { mark, table } from '../print';
import { input } from './inputs';
import { bundled, compared, inTurns, type Job, peer, run, seconds, wanted } from './processes';

const IN_MEMORY: Job[] = [
  ['histogram curve, n = 1M, d = 1; numba', 'histogram1', ['series.csv'], 2, 5],
  ['histogram curve, n = 1M, d = 2; numpy', 'histogram2', ['series.csv'], 3, 5],
  ['bootstrap block length, n = 1M; arch', 'bootstrap', ['series.csv'], 5, 3],
  ['linear ridge path, 1M × 10; RidgeCV', 'linear', ['linear.csv'], 10, 3],
  ['spline, n = 100k; make_smoothing_spline', 'spline', ['spline.csv', 'spline-test.csv'], 50, 1],
  ['kernel ridge, n = 2,000; GridSearchCV', 'kernel', ['kernel-2k.csv', 'kernel-test.csv'], 3, 1],
  ['kernel ridge, n = 100k; Nystroem + RidgeCV', 'nystroem', ['kernel-100k.csv', 'kernel-test.csv'], 5, 2],
];

export function benchInMemory() {
  const script = bundled('ours');
  const row = table(
    'On data in memory',
    'job',
    'ours',
    'peer',
    'times as fast',
    'aim',
    "result, and the peer's",
  );
  for (const [index, [label, job, files, aim, repeats]] of IN_MEMORY.entries()) {
    if (!wanted(`memory ${label}`)) continue;
    const [ours, theirs] = inTurns(
      repeats,
      'seconds',
      () => run(process.execPath, [script, job, ...files.map(input)]),
      () => peer(job, Math.min(3, repeats), files),
    );
    const ratio = theirs.seconds / ours.seconds;
    row(
      label,
      seconds(ours.seconds),
      seconds(theirs.seconds),
      ratio.toFixed(1) + mark(ratio >= aim),
      aim,
      compared(ours.result, theirs.result, index > 2),
    );
  }
}
