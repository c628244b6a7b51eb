import type { SeriesReport } from '../contract/reports/mixing';
import type { Snippet } from '../contract/reports/parts';

type Sized = Pick<SeriesReport, 'column' | 'transforms' | 'blocks' | 'blockDetails'>;

/** A name as one line of a comment. Nothing else of the user's enters the code. */
function described({ column, transforms }: Sized): string {
  const name = JSON.stringify(column).replace(/[\u0085\u2028\u2029]/g, ' ');
  return `# x: column ${name} in time order${transforms.length ? `, after ${transforms.join(', ')}` : ''}`;
}

type Advised = Sized & { blocks: NonNullable<SeriesReport['blocks']> };

const templates: Record<string, { label: string; code(series: Advised): string }> = {
  arch: {
    label: 'Python: arch bootstraps',
    code: (series) => `import numpy as np
from arch.bootstrap import CircularBlockBootstrap, StationaryBootstrap

${described(series)}
values = np.asarray(x, dtype=float)
stationary = StationaryBootstrap(${series.blocks.stationary}, values)
circular = CircularBlockBootstrap(${series.blocks.circular}, values)
print(stationary.conf_int(np.nanmean, reps=1000))
`,
  },
  sklearn: {
    label: 'Python: scikit-learn splits',
    code: (series) => `from sklearn.model_selection import TimeSeriesSplit

${described(series)}
cv = TimeSeriesSplit(n_splits=${series.blockDetails!.folds.length - 1}, gap=${series.blocks.cvGap})
for train, test in cv.split(x):
    print(train[-1], test[0], test[-1])
`,
  },
  thin: {
    label: 'Python: thinning',
    code: (series) => `# Thin each chain by itself.
${described(series)}
thinned = x[::${series.blocks.thinning}]
print(len(thinned))
`,
  },
  tsboot: {
    label: 'R: boot::tsboot',
    code: (series) => `library(boot)

${described(series)}
statistic <- function(v) mean(v, na.rm = TRUE)
stationary <- tsboot(x, statistic, R = 1000, l = ${series.blocks.stationary}, sim = "geom")
circular <- tsboot(x, statistic, R = 1000, l = ${series.blocks.circular}, sim = "fixed", endcorr = TRUE)
print(quantile(stationary$t, c(0.025, 0.975)))
`,
  },
};

export function snippetsFor({ blocks, ...series }: Sized): Snippet[] {
  if (!blocks) return [];
  return Object.entries(templates).map(([id, { label, code }]) => ({
    id,
    label,
    code: code({ ...series, blocks }),
  }));
}
