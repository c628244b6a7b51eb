import { mark, table } from '../print';
import { input } from './inputs';
import { bundled, compared, inTurns, peer, run, seconds, wanted } from './processes';

/** The aim is under twice the time of polars, which reads the column alone. Ours also reads the time, and orders it. */
export function benchParquet() {
  if (!wanted('parquet')) return;
  const [script, file] = [bundled('read-column'), 'log-10m.parquet'];
  const row = table(
    'One column of eight from 10M rows of Parquet',
    'measure',
    'ours',
    'polars',
    'ours ÷ polars',
    "result, and the peer's",
  );
  const [ours, theirs] = inTurns(
    3,
    'whole',
    () => run(process.execPath, [script, input(file)]),
    () => peer('parquet', 1, [file]),
  );
  for (const [label, key] of [
    ['reading', 'seconds'],
    ['whole process', 'whole'],
  ]) {
    const ratio = ours[key] / theirs[key];
    row(
      label,
      seconds(ours[key]),
      seconds(theirs[key]),
      ratio.toFixed(1) + mark(ratio < 2),
      compared(ours.result, theirs.result, false),
    );
  }
}
