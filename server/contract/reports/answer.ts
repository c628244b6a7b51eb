import { betaPlot, tracePlot } from './beta-plot';
import type { SeriesReport } from './mixing';
import { COLOUR, type Plot, type PlotLayer } from './plot';

/** The entry that answers for a column: its remainder, or the column itself where nothing was removed. */
export const shownSeries = (series: SeriesReport): SeriesReport => series.remainder ?? series;

/** β as recorded is drawn up to this many times the remainder's, which it would otherwise flatten. */
const HEADROOM = 2.5;
const SMALL_BETA = 0.05;

/** β of the shown entry, with that of the series as recorded faint behind it. */
export function answerPlot(series: SeriesReport, options: Parameters<typeof betaPlot>[1] = {}): Plot {
  const plot = betaPlot(shownSeries(series), options);
  if (!series.remainder) return plot;
  const { x } = plot.layers[0];
  const top = HEADROOM * Math.max(...series.remainder.upper.slice(0, 1), SMALL_BETA);
  const y = x.map((lag) => (series.beta[lag - 1] <= top ? series.beta[lag - 1] : null));
  // A short stub at the top left would only squeeze the remainder's curve.
  const isWorthDrawing = 2 * series.beta.length >= x.at(-1)! && y.some((value) => value !== null);
  const recorded: PlotLayer[] = isWorthDrawing
    ? [{ label: 'β as recorded', style: 'dashed', colour: COLOUR.grey, x, y }]
    : [];
  return {
    ...plot,
    title: 'β of the remainder',
    layers: [...plot.layers, ...recorded],
  };
}

export const seriesPlots = (series: SeriesReport): Plot[] =>
  series.joint?.plots ?? (series.remainder ? series.structurePlots : [tracePlot(series)]);
