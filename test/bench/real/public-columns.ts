import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { boundedMemory } from '../../../server/analysis/memory';
import { mixing } from '../../../server/analysis/mixing/analysis';
import { shownSeries } from '../../../server/contract/reports/answer';
import { silentContext } from '../../context';
import { readText } from '../../tables';
import { mark, percent, table } from '../print';

const TARGET = { gap: 0.95, thinning: 0.85 };

/** The folder's index.json lists each file with the columns to score. */
export function benchPublicColumns(folder: string) {
  const index: { file: string; columns: string[] }[] = JSON.parse(
    readFileSync(join(folder, 'index.json'), 'utf8'),
  );
  const row = table('Public columns', 'file', 'column', 'rows', 'gap', 'thinning', 'answer');
  const results = index.flatMap(({ file, columns }) => {
    const data = readText(readFileSync(join(folder, file), 'utf8'), {}, file);
    const { series } = mixing(data, { columns }, { ...silentContext, remember: boundedMemory() });
    return series.map(shownSeries).map(({ column, n, blocks, summary }) => {
      const short = (rows = Infinity) => rows <= n / 10;
      const cell = (rows?: number) => `${rows ?? 'none'}${mark(short(rows))}`;
      row(file, column, n, cell(blocks?.cvGap), cell(blocks?.thinning), summary);
      return { gap: short(blocks?.cvGap), thinning: short(blocks?.thinning) };
    });
  });
  const total = table('At most a tenth of the rows', 'size', 'columns', 'share', 'target');
  for (const size of ['gap', 'thinning'] as const) {
    const count = results.filter((result) => result[size]).length;
    const share = count / results.length;
    total(
      size,
      `${count} of ${results.length}`,
      percent(share) + mark(share >= TARGET[size]),
      percent(TARGET[size]),
    );
  }
}
