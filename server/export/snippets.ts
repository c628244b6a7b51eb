import type { BlockDetails } from '../contract/reports/block-sizes';
import type { BlockSizes, SeriesReport } from '../contract/reports/mixing';
import type { Snippet } from '../contract/reports/parts';

type Sized = Pick<SeriesReport, 'column' | 'transforms' | 'blocks' | 'blockDetails'> & {
  /** What was taken out of the column, in words, where the sizes are for the remainder. */
  removed?: string | null;
};

type Advised = Sized & { blocks: BlockSizes; blockDetails: BlockDetails };

const lines = (...each: (string | false)[]): string =>
  `${each.filter((line) => line !== false).join('\n')}\n`;

/** The column as part of one line of a comment. Nothing else of the user's enters the code. */
function named({ column, transforms }: Sized): string {
  const name = JSON.stringify(column).replace(/[\u0085\u2028\u2029]/g, ' ');
  return `column ${name}${transforms.length ? ` after ${transforms.join(', ')}` : ''}`;
}

const READ_PARTS = {
  python: ['import pandas as pd', 'parts = pd.read_csv("parts.csv")', 'x = parts["remainder"].to_numpy()'],
  r: ['x <- read.csv("parts.csv")$remainder'],
};

/** Says what `x` must be. A remainder cannot be made from the column in a line, so the code reads its export. */
function subject(
  series: Sized,
  language: keyof typeof READ_PARTS,
  order = 'series by series, in time order',
): string[] {
  if (!series.removed) return [`# x: ${named(series)}, one value a row, ${order}`];
  return [
    `# These sizes are for what remains of ${named(series)} without ${series.removed}.`,
    '# Export the parts as parts.csv first, from the panel or with --parts parts.csv.',
    ...READ_PARTS[language],
  ];
}

function splits(series: Advised): string {
  const { edges, panel, sentence } = series.blockDetails;
  return lines(
    'import numpy as np',
    '',
    ...subject(series, 'python', panel ? 'in any order' : undefined),
    panel && (series.removed ? 'time = parts["time"]' : '# time: the time of each row, as dates or numbers'),
    `# ${sentence}`,
    panel ? 'step = np.unique(time, return_inverse=True)[1]' : 'step = np.arange(len(x))',
    'edges = [  # training ends, test starts, test ends, training resumes',
    ...edges.map((fold) => `    (${fold.join(', ')}),`),
    ']',
    'cv = [',
    '    (np.flatnonzero((step < a) | (step >= d)), np.flatnonzero((step >= b) & (step < c)))',
    '    for a, b, c, d in edges',
    ']',
    '# Pass cv=cv to cross_val_score or GridSearchCV.',
    'for train, test in cv:',
    '    print(len(train), len(test))',
  );
}

const templates: Record<string, { label: string; code(series: Advised): string }> = {
  arch: {
    label: 'Python: arch bootstraps',
    code: (series) =>
      lines(
        'import numpy as np',
        'from arch.bootstrap import CircularBlockBootstrap, StationaryBootstrap',
        '',
        ...subject(series, 'python'),
        'values = np.asarray(x, dtype=float)',
        `stationary = StationaryBootstrap(${series.blocks.stationary}, values)`,
        `circular = CircularBlockBootstrap(${series.blocks.circular}, values)`,
        'print(stationary.conf_int(np.nanmean, reps=1000))',
      ),
  },
  sklearn: { label: 'Python: scikit-learn splits', code: splits },
  thin: {
    label: 'Python: thinning',
    code: (series) =>
      lines(
        '# Thin each chain by itself.',
        ...subject(series, 'python'),
        `thinned = x[::${series.blocks.thinning}]`,
        'print(len(thinned))',
      ),
  },
  tsboot: {
    label: 'R: boot::tsboot',
    code: (series) =>
      lines(
        'library(boot)',
        '',
        ...subject(series, 'r'),
        'statistic <- function(v) mean(v, na.rm = TRUE)',
        `stationary <- tsboot(x, statistic, R = 1000, l = ${series.blocks.stationary}, sim = "geom")`,
        `circular <- tsboot(x, statistic, R = 1000, l = ${series.blocks.circular}, sim = "fixed", endcorr = TRUE)`,
        'print(quantile(stationary$t, c(0.025, 0.975)))',
      ),
  },
};

export function snippetsFor({ blocks, blockDetails, ...series }: Sized): Snippet[] {
  if (!blocks || !blockDetails) return [];
  return Object.entries(templates)
    .filter(([id]) => id !== 'sklearn' || blockDetails.folds.length > 0)
    .map(([id, { label, code }]) => ({ id, label, code: code({ ...series, blocks, blockDetails }) }));
}
