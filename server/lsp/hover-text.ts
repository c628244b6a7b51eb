import { OPEN_COLUMN_COMMAND } from '../contract/protocol';
import type { ColumnSummary, TimeStep } from '../contract/reports/inspect';
import { answerOf, type ColumnOverview } from '../contract/reports/columns';
import { formatCount, formatNumber, formatRows, plural } from '../contract/reports/wording';
import type { TabId } from '../contract/tabs';

const BARS = '▁▂▃▄▅▆▇█';
const LONGEST_NAME = 120;

/** In a code span nothing is markup, and no address becomes a link. The fence outnumbers any backticks within. */
function literal(text: string): string {
  const line = text.slice(0, LONGEST_NAME).replace(/\s+/g, ' ');
  const fence = '`'.repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)));
  return `${fence} ${line} ${fence}`;
}

function link(label: string, uri: string, column: string, tab: TabId): string {
  const query = encodeURIComponent(
    JSON.stringify([uri, column, tab].map((text) => Buffer.from(text).toString('base64url'))),
  );
  return `[${label}](command:${OPEN_COLUMN_COMMAND}?${query})`;
}

/** One to a line. What they quote is the user's text. */
function sentences(text: string): string {
  const pieces = text.split(/"([^"]*)"/);
  return pieces.map((piece, k) => (k % 2 ? literal(piece) : piece.replaceAll('. ', '.  \n'))).join('');
}

/** A smaller β(1) does not fill the bars' height, so that noise looks flat. */
const LEAST_FULL_BAR = 0.1;

function curveLine({ spark, sparkLags, remainder }: ColumnOverview): string {
  const top = Math.max(LEAST_FULL_BAR, spark[0]);
  const bars = spark.map((beta) => BARS[Math.round((beta / top) * (BARS.length - 1))]).join('');
  return `\`${bars}\` β${remainder ? ' of the remainder' : ''} at lags 1 to ${formatCount(sparkLags)} · β(1) = ${formatNumber(spark[0], 2)}`;
}

function mixingLines(overview: ColumnOverview | 'pending', step: TimeStep | null): string[] {
  if (overview === 'pending') return ['β is being estimated. Hover again in a moment.'];
  const { verdict, blocks } = answerOf(overview);
  const answer = `**${verdict}** · ${sentences(overview.summary)}`;
  if (overview.spark.length === 0) return [answer];
  const sizes = blocks
    ? `  \nindependent block ${formatRows(blocks.independent, step)} · bootstrap block ${formatCount(blocks.stationary)}`
    : '';
  return [answer, curveLine(overview) + sizes];
}

/** `overview` is 'pending' while it is still being computed, and null for a column that has none. */
export function hoverText(
  uri: string,
  column: ColumnSummary,
  overview: ColumnOverview | 'pending' | null,
  step: TimeStep | null,
): string {
  const { name, kind, count, missing, mean, sd, min, max } = column;
  const figure = (value: number | null): string => (value === null ? 'none' : formatNumber(value, 4));
  const moments =
    mean === null
      ? ''
      : `  \nmean ${figure(mean)} · sd ${figure(sd)} · range ${figure(min)} to ${figure(max)}`;
  const links = [
    link('Estimate β-mixing', uri, name, 'mixing'),
    link('Block sizes', uri, name, 'blocks'),
    ...(kind === 'number' ? [link('Fit', uri, name, 'fit')] : []),
  ];
  const heading = `${literal(name)} · ${kind} · ${plural(count, 'value')}, ${formatCount(missing)} missing${moments}`;
  return overview ? [heading, ...mixingLines(overview, step), links.join(' · ')].join('\n\n') : heading;
}
