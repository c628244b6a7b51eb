import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { boundedMemory } from '../../../server/analysis/memory';
import { mixing } from '../../../server/analysis/mixing/analysis';
import { answeredColumns } from '../../../server/analysis/mixing/answer';
import { subjectsOf } from '../../../server/analysis/mixing/subject';
import { shownSeries } from '../../../server/contract/reports/answer';
import { silentContext } from '../../context';
import { readText } from '../../tables';
import { halvesAgree } from '../accuracy/halves';
import { mark, percent, table } from '../print';

const CHECKS = [
  { key: 'gap', label: 'Gap of at most a tenth of the rows', target: 0.95 },
  { key: 'thinning', label: 'Thinning as short', target: 0.85 },
  { key: 'halves', label: "The two halves' bands overlap", target: 0.85 },
] as const;

/** The folder's index.json lists each file with the columns to score. */
export function benchPublicColumns(folder: string) {
  const index: { file: string; columns: string[] }[] = JSON.parse(
    readFileSync(join(folder, 'index.json'), 'utf8'),
  );
  const row = table('Public columns', 'file', 'column', 'rows', 'gap', 'thinning', 'halves', 'answer');
  const results = index.flatMap(({ file, columns }) => {
    const data = readText(readFileSync(join(folder, file), 'utf8'), {}, file);
    const context = { ...silentContext, remember: boundedMemory() };
    const subjects = subjectsOf(data, { columns });
    return mixing(data, { columns }, context).series.map((series, k) => {
      const { column, n, blocks, summary } = shownSeries(series);
      const short = (rows = Infinity) => rows <= n / 10;
      const cell = (rows?: number) => `${rows ?? 'none'}${mark(short(rows))}`;
      const halves = halvesAgree(answeredColumns(data, subjects[k], context)[0]);
      row(file, column, n, cell(blocks?.cvGap), cell(blocks?.thinning), halves ? 'agree' : 'differ', summary);
      return { gap: short(blocks?.cvGap), thinning: short(blocks?.thinning), halves };
    });
  });
  const total = table('All columns', 'check', 'columns', 'share', 'target');
  for (const { key, label, target } of CHECKS) {
    const count = results.filter((result) => result[key]).length;
    const share = count / results.length;
    total(label, `${count} of ${results.length}`, percent(share) + mark(share >= target), percent(target));
  }
}
