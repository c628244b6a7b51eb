import {
  Chart,
  type ChartConfiguration,
  type ChartDataset,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  type Scale,
  Tooltip,
} from 'chart.js';
import annotation from 'chartjs-plugin-annotation';
import zoom from 'chartjs-plugin-zoom';
import { max, min } from 'd3-array';
import { DASHES, type Plot, type PlotAxis, type PlotLayer } from '../../server/contract/reports/plot';
import { axisTicks, drawnLayers, valueText } from '../../server/contract/reports/plot-axes';
import type { Theme } from './theme';

Chart.register(
  LineController,
  LineElement,
  PointElement,
  LinearScale,
  LogarithmicScale,
  Filler,
  Legend,
  Tooltip,
  annotation,
  zoom,
);

type Point = { x: number; y: number };
type Range = { min: number; max: number };

/** What the user has done to a chart. */
export interface PlotView {
  zoom?: { x: Range; y?: Range };
  /** The labels of the layers that were switched off in the legend. */
  hidden?: string[];
}

interface PlotEvents {
  changed(view: PlotView): void;
  pointed(x: number): void;
}

export type LineConfiguration = ChartConfiguration<'line', Point[]>;

/** A line of more points than this is drawn thin. */
const DENSE_FROM = 400;

/** A value between two breaks has no line, so it gets a dot. One radius for all points is drawn much faster. */
function pointRadius({ style, y }: PlotLayer): number | number[] {
  if (style === 'points') return 1.75;
  const isBreak = (i: number): boolean => (y[i] ?? null) === null;
  const alone = y.map((_, i) => !isBreak(i) && isBreak(i - 1) && isBreak(i + 1));
  const radius = y.length > DENSE_FROM ? 0.75 : 3;
  return alone.includes(true) ? alone.map((is) => (is ? radius : 0)) : 0;
}

function lineWidth({ style, y }: PlotLayer): number {
  if (style === 'points') return 0;
  if (y.length > DENSE_FROM) return 1;
  return style === 'line' ? 2.25 : 1.5;
}

function datasets(layer: PlotLayer, colour: string, order: number): ChartDataset<'line', Point[]>[] {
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

/** Above and below the data, as a share of its range, so that no line runs along the chart's edge. */
const MARGIN = 0.03;

function scale(axis: PlotAxis, theme: Theme, across: boolean, range?: Range): object {
  const labels = new Map<number, string>();
  return {
    type: axis.scale === 'log' ? 'logarithmic' : 'linear',
    bounds: 'data',
    ...range,
    afterDataLimits(built: Scale) {
      if (across || range || axis.scale === 'log') return;
      const margin = MARGIN * (built.max - built.min);
      Object.assign(built, { min: built.min - margin, max: built.max + margin });
    },
    title: {
      display: true,
      text: axis.label.length > 40 ? `${axis.label.slice(0, 39)}…` : axis.label,
      color: theme.text,
      padding: 2,
    },
    grid: { color: theme.grid },
    border: { color: theme.grid },
    afterBuildTicks(built: Scale) {
      const ticks = axisTicks(axis, built.min, built.max, across ? built.chart.width / 90 : 5);
      for (const { value, text } of ticks) labels.set(value, text);
      built.ticks = ticks.map(({ value }) => ({ value }));
    },
    ticks: { color: theme.text, maxRotation: 0, callback: (value: number) => labels.get(value) },
  };
}

export function configurationFor(
  plot: Plot,
  { zoom, hidden = [] }: PlotView,
  theme: Theme,
  events?: PlotEvents,
): LineConfiguration {
  Chart.defaults.font = { ...Chart.defaults.font, family: theme.font, size: 11 };
  const scattered = plot.layers.some(({ style }) => style === 'points');
  const everyX = plot.layers.flatMap(({ x }) => x);
  const markers = (plot.markers ?? []).map(({ label, x }, k) => ({
    type: 'line' as const,
    scaleID: 'x',
    value: x,
    borderColor: theme.palette[(2 + k) % theme.palette.length],
    borderWidth: 1.5,
    label: {
      display: true,
      content: label,
      position: `${8 + 16 * (k % 5)}%` as const,
      color: theme.text,
      backgroundColor: theme.background,
      padding: 2,
      font: { weight: 'normal' as const },
    },
  }));
  return {
    type: 'line',
    data: {
      datasets: drawnLayers(plot).flatMap((layer, index) =>
        // Later layers are drawn on top, except beside the β curve, whose colours are fixed.
        datasets(
          layer,
          theme.palette[(layer.colour ?? index) % theme.palette.length],
          layer.colour === undefined ? -index : 0,
        ).map((dataset) => ({ ...dataset, hidden: hidden.includes(layer.label) })),
      ),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'nearest', axis: scattered ? 'xy' : 'x', intersect: false },
      onHover: (_, [nearest], chart) =>
        nearest &&
        events?.pointed((chart.data.datasets[nearest.datasetIndex].data[nearest.index] as Point).x),
      scales: { x: scale(plot.x, theme, true, zoom?.x), y: scale(plot.y, theme, false, zoom?.y) },
      plugins: {
        legend: {
          display: plot.layers.length > 1,
          position: 'bottom',
          onClick: (_, { text }) =>
            events?.changed({
              hidden: hidden.includes(text) ? hidden.filter((each) => each !== text) : [...hidden, text],
            }),
          labels: {
            color: theme.text,
            usePointStyle: true,
            pointStyleWidth: 18,
            boxHeight: 7,
            padding: 8,
            generateLabels: (chart) =>
              (chart.data.datasets as ChartDataset<'line'>[]).flatMap(
                ({ label, backgroundColor, borderDash, showLine, fill }, datasetIndex) =>
                  label
                    ? {
                        text: label,
                        datasetIndex,
                        fontColor: theme.text,
                        hidden: !chart.isDatasetVisible(datasetIndex),
                        pointStyle: fill ? 'rect' : 'line',
                        fillStyle: backgroundColor as string,
                        strokeStyle: backgroundColor as string,
                        lineWidth: fill ? 0 : showLine ? 2 : 4,
                        lineDash: showLine ? (borderDash as number[]) : [3, 4],
                      }
                    : [],
              ),
          },
        },
        tooltip: {
          filter: ({ dataset }) => Boolean(dataset.label),
          callbacks: {
            title: ([item]) => item && `${plot.x.label}: ${valueText(plot.x, item.parsed.x!)}`,
            label: ({ dataset, parsed, chart, datasetIndex, dataIndex }) => {
              const below =
                'fill' in dataset
                  ? `${valueText(plot.y, (chart.data.datasets[datasetIndex + 1].data[dataIndex] as Point).y)} to `
                  : '';
              return `${dataset.label}: ${below}${valueText(plot.y, parsed.y!)}`;
            },
          },
        },
        annotation: { annotations: markers },
        zoom: {
          zoom: {
            mode: scattered ? 'xy' : 'x',
            drag: { enabled: true, threshold: 8 },
            wheel: { enabled: true, modifierKey: 'ctrl' },
            onZoomComplete({ chart: { scales } }) {
              const rangeOf = ({ min, max }: Scale): Range => ({ min, max });
              events?.changed({
                zoom: { x: rangeOf(scales.x), y: scattered ? rangeOf(scales.y) : undefined },
              });
            },
          },
          limits: { x: { min: min(everyX), max: max(everyX) } },
        },
      },
    },
  };
}
