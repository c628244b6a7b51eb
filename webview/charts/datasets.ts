import type { ChartDataset } from 'chart.js';
import { DASHES, isDense, type PlotLayer } from '../../server/contract/reports/plot';

export type Point = { x: number; y: number };

/** A value between two breaks has no line, so it gets a dot. One radius for all points is drawn much faster. */
function pointRadius(layer: PlotLayer): number | number[] {
  const { style, y } = layer;
  if (style === 'points') return 1.75;
  const isBreak = (i: number): boolean => (y[i] ?? null) === null;
  const alone = y.map((_, i) => !isBreak(i) && isBreak(i - 1) && isBreak(i + 1));
  const radius = isDense(layer) ? 0.75 : 3;
  return alone.includes(true) ? alone.map((is) => (is ? radius : 0)) : 0;
}

function lineWidth(layer: PlotLayer): number {
  if (layer.style === 'points') return 0;
  if (isDense(layer)) return 1;
  return layer.style === 'line' ? 2.25 : 1.5;
}

/** A layer's line or dots, and the upper and the lower edge of its band. Only one of them has the label. */
export function datasets(layer: PlotLayer, colour: string, order: number): ChartDataset<'line', Point[]>[] {
  const { label, style, x, y, lower, upper } = layer;
  const points = (values: (number | null)[]): Point[] =>
    values.map((value, i) => ({ x: x[i], y: value ?? NaN }));
  const drawn = y.some((value) => value !== null);
  const main = {
    label,
    order,
    data: points(y),
    borderColor: colour,
    backgroundColor: style === 'points' ? `${colour}90` : colour,
    borderWidth: lineWidth(layer),
    borderDash: DASHES[style],
    showLine: style !== 'points',
    pointStyle: 'circle',
    pointRadius: pointRadius(layer),
  };
  const edge = {
    borderWidth: 0,
    pointRadius: 0,
    pointHoverRadius: 0,
    backgroundColor: `${colour}38`,
    order: 1,
  };
  const band =
    lower && upper
      ? [
          { ...edge, label: drawn ? '' : label, data: points(upper), fill: '+1' },
          { ...edge, label: '', data: points(lower) },
        ]
      : [];
  return [...(drawn ? [main] : []), ...band];
}
