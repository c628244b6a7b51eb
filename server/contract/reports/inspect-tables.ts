import type { InspectReport } from './inspect';
import type { TextTable } from './parts';
import { formatCount, formatDuration, formatNumber, plural } from './wording';

export function fileLine({ rows, time, groups, readAs }: InspectReport): string {
  const spacing = time?.step ? `, ${formatDuration(1, time.step)} apart` : '';
  return [`${plural(rows, 'row')}${spacing}`, groups && `${formatCount(groups.count)} series`, readAs]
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
