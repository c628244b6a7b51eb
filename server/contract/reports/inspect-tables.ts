import type { InspectReport } from './inspect';
import type { TextTable } from './parts';
import { formatCount, formatDuration, formatNumber, plural } from './wording';

/** "lines 10 to 500", if the user chose some. */
export function chosenLines({ selection, hasLines }: InspectReport): string | null {
  const { fromLine, toLine } = selection ?? {};
  const noun = hasLines ? 'line' : 'row';
  if (toLine !== undefined) return `${noun}s ${formatCount(fromLine ?? 1)} to ${formatCount(toLine)}`;
  return fromLine === undefined ? null : `from ${noun} ${formatCount(fromLine)} on`;
}

export function fileLine(report: InspectReport): string {
  const { rows, time, groups, readAs, selection } = report;
  const spacing = time?.step ? `, ${formatDuration(1, time.step)} apart` : '';
  const only = selection?.only === undefined ? '' : `${selection.only}, one of `;
  return [
    `${plural(rows, 'row')}${spacing}`,
    chosenLines(report),
    groups && `${only}${formatCount(groups.count)} series`,
    readAs,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function columnsTable({ columns }: InspectReport): TextTable {
  const figure = (value: number | null): string => (value === null ? '' : formatNumber(value, 5));
  return {
    header: ['Column', 'Kind', 'Missing', 'Mean', 'SD', 'Min', 'Max'],
    rows: columns.map(({ name, kind, missing, mean, sd, min, max }) => [
      name,
      kind,
      formatCount(missing),
      ...[mean, sd, min, max].map(figure),
    ]),
  };
}
