import {
  Chart,
  type ChartConfiguration,
  type ChartDataset,
  type ChartOptions,
  Filler,
  Legend,
  type LegendItem,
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
import type { Plot, PlotAxis } from '../../server/contract/reports/plot';
import { axisTicks, drawnLayers, valueText } from '../../server/contract/reports/plot-axes';
import { datasets, type Point } from './datasets';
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

type Plugins = NonNullable<ChartOptions<'line'>['plugins']>;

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

function markers({ markers = [] }: Plot, theme: Theme): Plugins['annotation'] {
  const annotations = markers.map(({ label, x }, k) => ({
    type: 'line' as const,
    scaleID: 'x',
    value: x,
    borderColor: theme.palette[(2 + k) % theme.palette.length],
    borderWidth: 1.5,
    label: {
      display: true,
      content: label,
      // At several heights, so that neighbours do not cover each other.
      position: `${8 + 16 * (k % 5)}%` as const,
      color: theme.text,
      backgroundColor: theme.background,
      padding: 2,
      font: { weight: 'normal' as const },
    },
  }));
  return { annotations };
}

function legend(plot: Plot, theme: Theme, onToggle: (label: string) => void): Plugins['legend'] {
  const items = (chart: Chart): LegendItem[] =>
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
    );
  return {
    display: plot.layers.length > 1,
    position: 'bottom',
    onClick: (_, { text }) => onToggle(text),
    labels: {
      color: theme.text,
      usePointStyle: true,
      pointStyleWidth: 18,
      boxHeight: 7,
      padding: 8,
      generateLabels: items,
    },
  };
}

const pointAt = (chart: Chart, dataset: number, index: number): Point =>
  chart.data.datasets[dataset].data[index] as Point;

function tooltip({ x, y }: Plot): Plugins['tooltip'] {
  return {
    filter: ({ dataset }) => Boolean(dataset.label),
    callbacks: {
      title: ([item]) => item && `${x.label}: ${valueText(x, item.parsed.x!)}`,
      label({ dataset, parsed, chart, datasetIndex, dataIndex }) {
        const lower =
          'fill' in dataset ? `${valueText(y, pointAt(chart, datasetIndex + 1, dataIndex).y)} to ` : '';
        return `${dataset.label}: ${lower}${valueText(y, parsed.y!)}`;
      },
    },
  };
}

const isScatter = ({ layers }: Plot): boolean => layers.some(({ style }) => style === 'points');

function zooming(plot: Plot, onZoom: (zoom: PlotView['zoom']) => void): Plugins['zoom'] {
  const everyX = plot.layers.flatMap(({ x }) => x);
  const rangeOf = ({ min, max }: Scale): Range => ({ min, max });
  return {
    zoom: {
      mode: isScatter(plot) ? 'xy' : 'x',
      drag: { enabled: true, threshold: 8 },
      wheel: { enabled: true, modifierKey: 'ctrl' },
      onZoomComplete: ({ chart: { scales } }) =>
        onZoom({ x: rangeOf(scales.x), y: isScatter(plot) ? rangeOf(scales.y) : undefined }),
    },
    limits: { x: { min: min(everyX), max: max(everyX) } },
  };
}

export function configurationFor(
  plot: Plot,
  { zoom, hidden = [] }: PlotView,
  theme: Theme,
  events?: PlotEvents,
): ChartConfiguration<'line', Point[]> {
  Chart.defaults.font = { ...Chart.defaults.font, family: theme.font, size: 11 };
  const toggle = (label: string): void =>
    events?.changed({
      hidden: hidden.includes(label) ? hidden.filter((each) => each !== label) : [...hidden, label],
    });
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
      interaction: { mode: 'nearest', axis: isScatter(plot) ? 'xy' : 'x', intersect: false },
      onHover: (_, [nearest], chart) =>
        nearest && events?.pointed(pointAt(chart, nearest.datasetIndex, nearest.index).x),
      scales: { x: scale(plot.x, theme, true, zoom?.x), y: scale(plot.y, theme, false, zoom?.y) },
      plugins: {
        legend: legend(plot, theme, toggle),
        tooltip: tooltip(plot),
        annotation: markers(plot, theme),
        zoom: zooming(plot, (range) => events?.changed({ zoom: range })),
      },
    },
  };
}
