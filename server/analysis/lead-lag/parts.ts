import type { LeadLagReport } from '../../contract/reports/lead-lag';
import type { Part } from '../../contract/reports/parts';

/** The lags that the terminal lists. */
const LAGS_LISTED = 8;

export function leadLagParts(report: LeadLagReport | null | undefined): Part[] {
  if (!report) return [];
  const { plot, links } = report;
  const first = Math.max(0, (report.lag ?? links[0]?.lag ?? 0) - LAGS_LISTED / 2 - 1);
  const shown = <T>(values: T[]): T[] => values.slice(first, first + LAGS_LISTED);
  const digest = {
    header: [`${plot.y.label}, at lag`, ...shown(plot.layers[0].x).map(String)],
    rows: plot.layers.map(({ label, y }) => [label, ...shown(y).map((share) => share!.toFixed(1))]),
  };
  return [
    { type: 'text', title: plot.title, sentences: [plot.sentence] },
    {
      type: 'plot',
      plot: { ...plot, title: 'By lag', sentence: 'Only a share above its floor counts.' },
      digest,
    },
  ];
}
