import type { Snippet } from '../../contract/reports/parts';
import type { Interval } from '../../statistics/intervals/interval';
import { groupSpans } from '../../statistics/series/series';
import type { Subject } from './subject';

/** A statistic of two flat arrays without holes, and what the second one holds. */
interface Formula {
  python: string;
  r: string;
  y?: string;
}

/** A name as part of one line of a comment. Nothing else of the user's enters the code. */
const quoted = (name: string): string => JSON.stringify(name).replace(/[\u0085\u2028\u2029]/g, ' ');

function formulaOf({ question, options, comparison }: Subject): Formula {
  const other = `column ${quoted(options.with ?? '')}`;
  switch (question.statistic) {
    case 'mean':
      return { python: 'x.mean()', r: 'mean(x)' };
    case 'quantile':
      return { python: `np.quantile(x, ${question.probability})`, r: `quantile(x, ${question.probability})` };
    case 'sd':
      return { python: 'x.std(ddof=1)', r: 'sd(x)' };
    case 'sharpe':
      return { python: 'x.mean() / x.std(ddof=1)', r: 'mean(x) / sd(x)' };
    case 'trend':
      return {
        python: 'np.polyfit(y, x, 1)[0]',
        r: 'cov(x, y) / var(y)',
        y: 'the time of each value, in rows',
      };
    case 'correlation':
      return { python: 'np.corrcoef(x, y)[0, 1]', r: 'cor(x, y)', y: other };
    case 'difference':
      return comparison
        ? {
            python: 'x[y == 1].mean() - x[y == 0].mean()',
            r: 'mean(x[y == 1]) - mean(x[y == 0])',
            y: `1 for ${quoted(comparison.names[1])} and 0 for ${quoted(comparison.names[0])}`,
          }
        : { python: '(x - y).mean()', r: 'mean(x - y)', y: other };
  }
}

function commentOn({ column, steps, series }: Subject, { seasons }: Interval, { y }: Formula): string {
  const after = steps.length ? `, after ${steps.map(({ kind }) => kind).join(', ')}` : '';
  return [
    `x: column ${quoted(column)} in time order${after}`,
    y && `y: ${y}`,
    groupSpans(series).length > 1 && 'Give a matrix with one row a time and one column a series.',
    seasons.length > 0 && 'Remove the seasons from x first.',
    "A block bootstrap runs narrower than MixLens's interval where the memory is long.",
  ]
    .filter(Boolean)
    .map((line) => `# ${line}`)
    .join('\n');
}

/** A stationary bootstrap of the statistic, at its own block length. */
export function intervalSnippets(subject: Subject, interval: Interval): Snippet[] {
  if (!interval.bounds) return [];
  const formula = formulaOf(subject);
  const comment = commentOn(subject, interval, formula);
  const { level } = subject.options;
  const tails = [(1 - level) / 2, (1 + level) / 2].map((tail) => Number(tail.toPrecision(10))).join(', ');
  const paired = formula.y !== undefined;
  const names = paired ? ['x', 'y'] : ['x'];
  const each = (write: (name: string) => string, separator = ', '): string =>
    names.map(write).join(separator);
  const python = `import numpy as np
from arch.bootstrap import StationaryBootstrap

${comment}
def statistic(${names.join(', ')}):
    known = ~np.isnan(${names.join(' + ')})
    ${names.join(', ')} = ${each((name) => `${name}[known]`)}
    return ${formula.python}

bootstrap = StationaryBootstrap(${interval.blockLength}, ${each((name) => `np.asarray(${name}, dtype=float)`)})
print(np.nanquantile(bootstrap.apply(statistic, 1000), [${tails}]))
`;
  const r = `library(boot)

${comment}
statistic <- function(rows) {
  ${each((name) => `${name} <- as.matrix(${name})[rows, ]`, '; ')}
  known <- !is.na(${names.join(' + ')})
  ${each((name) => `${name} <- ${name}[known]`, '; ')}
  ${formula.r}
}
replicates <- tsboot(seq_len(NROW(x)), statistic, R = 1000, l = ${interval.blockLength}, sim = "geom")$t
print(unname(quantile(replicates, c(${tails}), na.rm = TRUE)))
`;
  return [
    { id: 'arch', label: 'Python: arch', code: python },
    { id: 'tsboot', label: 'R: boot::tsboot', code: r },
  ];
}
