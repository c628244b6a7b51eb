import type { IntervalEntry } from '../../contract/reports/interval';
import type { Fact } from '../../contract/reports/parts';
import { optionsForSteps } from '../../contract/options/preparation';
import { formatCount, formatNumber, formatRows, listed, plural } from '../../contract/reports/wording';
import type { Bounds } from '../../statistics/intervals/bounds';
import type { Interval } from '../../statistics/intervals/interval';
import { groupSpans } from '../../statistics/series/series';
import { placeOfRow, type Table } from '../../table/table';
import { noteOnStep } from '../preparation';
import { rowAtPosition } from '../row-table';
import { type Figures, formatLevel, formatPValue } from './figures';
import type { Subject } from './subject';

/** A tail with fewer values than this is mostly extrapolated. */
const THIN_TAIL = 10;
/** Below this many degrees of freedom, the width itself is a rough estimate. */
const FEW_DEGREES = 6;

export function titleOf({ column, options, comparison, name, steps }: Subject): string {
  const subject = [column, ...steps.map(({ kind }) => kind)].join(', ');
  if (comparison) return `${subject}: mean ${comparison.names[1]} less mean ${comparison.names[0]}`;
  if (options.with === undefined) return `${subject}: ${name}`;
  return `${subject}: ${options.statistic === 'correlation' ? 'correlation with' : 'mean less that of'} ${options.with}`;
}

function claimOf(subject: Subject, estimate: number, bounds: Bounds, figures: Figures): string {
  const { options, comparison, column, name } = subject;
  const clear = bounds.lower > 0 || bounds.upper < 0;
  const interval = (sign: number): string =>
    `(${formatLevel(options.level)} interval ${figures.range(bounds, sign)})`;
  const signed = `${figures.text(estimate)}${figures.per} ${interval(1)}`;
  const size = `${figures.text(Math.abs(estimate))}${figures.per} ${interval(Math.sign(estimate))}`;
  const up = estimate > 0;
  if (options.statistic === 'trend')
    return clear ? `${up ? 'Rising' : 'Falling'} ${size}` : `No clear trend: ${signed}`;
  if (options.statistic !== 'difference') return `The ${name} is ${signed}`;
  if (comparison?.kind === 'periods') {
    const when = comparison.names[1];
    return clear
      ? `The mean ${up ? 'rises' : 'falls'} by ${size} ${when}`
      : `No clear change in the mean ${when}: ${signed}`;
  }
  const [second, first] = comparison?.names ?? [options.with, column];
  return clear
    ? `The mean of "${first}" is ${up ? 'above' : 'below'} that of "${second}" by ${size}`
    : `No clear difference: the mean of "${first}" less that of "${second}" is ${signed}`;
}

function refusalOf({ options, name, series }: Subject, estimate: string): string {
  if (series.chains)
    return `No interval: the chains have not settled, so their ${name} (${estimate} in these rows) is not yet that of any distribution. Drop the burn-in, or run them longer.`;
  const why = 'or wanders like a random walk';
  if (options.statistic === 'correlation')
    return `No interval: each column trends ${why}, and such series correlate by chance (here ${estimate}). Correlate their differences instead.`;
  if (options.statistic === 'difference')
    return `No interval: the series trends ${why}, so any two of its means differ (here by ${estimate}). Use its trend, or compare its differences, instead.`;
  const instead = options.statistic === 'mean' ? 'its trend, or the mean' : `the ${name}`;
  return `No interval: the series trends ${why}, so its ${name} (${estimate} in these rows) never settles. Use ${instead} of its differences or log returns instead.`;
}

export function summaryOf(
  subject: Subject,
  { estimate, bounds, independent, wandering }: Interval,
  figures: Figures,
): string {
  if (!bounds) return refusalOf(subject, formatNumber(estimate, 4));
  if (bounds.lower === bounds.upper)
    return `The ${subject.name} is ${figures.text(estimate)}${figures.per}, and these rows show no variation that could move it.`;
  const claim = claimOf(subject, estimate, bounds, figures);
  const lead =
    wandering === 'perhaps' && !subject.series.chains
      ? `If the series has a level that it returns to, ${claim[0].toLowerCase()}${claim.slice(1)}`
      : claim;
  return `${lead}; independent rows would have claimed ${figures.margin(independent)}.`;
}

function wildFinding(
  table: Table,
  { positions, estimateWithout }: NonNullable<Interval['wild']>,
  figures: Figures,
): string {
  const lines = positions.map((position) => String(placeOfRow(table, rowAtPosition(table, position)).line));
  const one = lines.length === 1;
  return (
    `${one ? 'One value, at line' : `${lines.length} values, at lines`} ${listed(lines, 4)}, ${one ? 'lies' : 'lie'} far from all the rest. ` +
    `Without ${one ? 'it' : 'them'} the estimate is ${figures.text(estimateWithout)}${figures.per}; the interval holds either way.`
  );
}

export function findingsOf(table: Table, subject: Subject, interval: Interval, figures: Figures): string[] {
  const { series, steps, question } = subject;
  const { bounds, wandering, seasons, wild, panel, n, degreesOfFreedom } = interval;
  const notes = steps.map(noteOnStep);
  if (!bounds) return notes.filter((note) => note !== null);
  const groups = groupSpans(series).length;
  const tail =
    question.statistic === 'quantile' ? n * Math.min(question.probability, 1 - question.probability) : n;
  const cycles = seasons.map((period) => formatRows(Number(period.toPrecision(4)), table.timeline.step));
  return [
    ...notes,
    wild && wildFinding(table, wild, figures),
    wandering === 'yes' &&
      'The series wanders about its line like a random walk. The interval allows for that, and is for the drift of such a walk.',
    wandering === 'perhaps' &&
      series.chains &&
      'The chains move slowly for their length. Check for a burn-in, or run them longer.',
    wandering === 'perhaps' &&
      !series.chains &&
      'These rows cannot tell the series from a trend or a random walk. If it is one, the interval does not hold: use its trend or its differences.',
    wandering === 'no' &&
      degreesOfFreedom < FEW_DEGREES &&
      bounds.lower < bounds.upper &&
      'The rows hold few independent stretches, so the interval is wide and its width is rough.',
    question.statistic === 'quantile' &&
      tail < THIN_TAIL &&
      `Fewer than ${THIN_TAIL} values lie beyond this quantile, so the outer bound is rough.`,
    cycles.length > 0 &&
      `${cycles.length > 1 ? 'Cycles' : 'A cycle'} of ${listed(cycles, 4)} ${cycles.length > 1 ? 'are' : 'is'} allowed for, and not counted as noise.`,
    panel &&
      (subject.comparison?.kind === 'groups'
        ? 'The series are lined up by date, so whatever they share is allowed for.'
        : `The ${formatCount(groups)} series are added up by date, so whatever they share counts once.`),
    groups > 1 &&
      !panel &&
      !subject.comparison &&
      `The ${formatCount(groups)} chains are pooled, and any disagreement between them widens the interval.`,
  ].filter((finding) => typeof finding === 'string');
}

export function remediesFor(
  { options, steps, series, question }: Subject,
  { wandering }: Interval,
): IntervalEntry['remedies'] {
  if (wandering === 'no' || options.statistic === 'trend') return [];
  const columns = 'other' in question ? [series.values, question.other] : [series.values];
  const positive = columns.every((values) => !values.some((value) => value <= 0));
  const after = (kind: 'difference' | 'log-return' | 'drop-burn-in'): object =>
    optionsForSteps([...steps, { kind }]);
  if (series.chains)
    return steps.some(({ kind }) => kind === 'drop-burn-in')
      ? []
      : [{ label: 'Drop the burn-in', options: after('drop-burn-in') }];
  return [
    ...(options.statistic === 'mean'
      ? [{ label: 'Estimate the trend', options: { statistic: 'trend' as const } }]
      : []),
    ...(positive ? [{ label: 'Use log returns', options: after('log-return') }] : []),
    { label: 'Use differences', options: after('difference') },
  ];
}

export function factsOf(table: Table, { options }: Subject, interval: Interval, figures: Figures): Fact[] {
  const { estimate, bounds, blockLength, degreesOfFreedom } = interval;
  if (!bounds) return [];
  const { standardError, pValue } = bounds;
  const facts = [
    {
      label: 'Estimate',
      value: `${figures.text(estimate)}${figures.per && ` (${figures.per.trim()})`}`,
      meaning: `From ${plural(interval.n, 'row')}.`,
    },
    {
      label: `${formatLevel(options.level)} interval`,
      value: figures.range(bounds),
      meaning: 'It allows for the dependence between rows.',
    },
    {
      label: 'Standard error',
      value: formatNumber(figures.factor * standardError, 2),
      meaning: `It goes with a Student's t of ${formatNumber(degreesOfFreedom, 2)} degrees of freedom.`,
    },
    pValue !== null && {
      label: 'p-value against 0',
      value: formatPValue(pValue),
      meaning: 'How often an estimate this far from 0 would arise if the true value were 0.',
    },
    {
      label: 'Bootstrap block',
      value: formatRows(blockLength, table.timeline.step),
      meaning: 'The mean block length of a stationary bootstrap for this statistic.',
    },
  ];
  return facts.filter((fact) => fact !== false);
}
