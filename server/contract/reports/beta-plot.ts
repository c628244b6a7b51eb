import type { SeriesReport } from './mixing';
import { COLOUR, type Plot, type PlotLayer } from './plot';

type Curves = Pick<
  SeriesReport,
  | 'beta'
  | 'lower'
  | 'upper'
  | 'lowerBound'
  | 'floor'
  | 'acf'
  | 'measuredLags'
  | 'decay'
  | 'step'
  | 'histogram'
>;

const EARLY_LAGS = 50;
const EVEN_POINTS = 200;
/** On a log axis, smaller values would only add empty decades. */
const SMALLEST_ON_LOG = 1e-5;

/** Every early lag, then evenly spaced ones, and always the last measured. */
function lagsToDraw(count: number, measured: number): number[] {
  const stride = Math.ceil(count / EVEN_POINTS);
  return Array.from({ length: count }, (_, i) => i + 1).filter(
    (lag) => lag <= EARLY_LAGS || lag % stride === 0 || lag === measured || lag === count,
  );
}

/** The β curve with all that belongs beside it. `truth` is known only for simulated samples. */
export function betaPlot(
  curves: Curves,
  { log = false, truth }: { log?: boolean; truth?: number[] } = {},
): Plot {
  const { beta, lower, upper, lowerBound, floor, acf, measuredLags, decay, step, histogram } = curves;
  const x = lagsToDraw(beta.length, measuredLags);
  const layer = (
    label: string,
    style: PlotLayer['style'],
    colour: number,
    at: (lag: number) => number | undefined,
  ): PlotLayer => ({
    label,
    style,
    colour,
    x,
    y: x.map((lag) => at(lag) ?? null),
  });
  const edge = (values: number[]): number[] => x.map((lag) => values[lag - 1]);
  const fitted = (lag: number): number =>
    Math.min(
      1,
      decay!.scale * (decay!.kind === 'exponential' ? Math.exp(-decay!.rate * lag) : lag ** -decay!.rate),
    );
  const layers = [
    layer(histogram ? 'β̂ as published' : 'β, measured', 'line', COLOUR.blue, (lag) =>
      lag <= measuredLags ? beta[lag - 1] : undefined,
    ),
    layer(measuredLags ? 'β, extrapolated' : 'β, below the noise', 'dashed', COLOUR.blue, (lag) =>
      lag >= measuredLags && measuredLags < beta.length ? beta[lag - 1] : undefined,
    ),
    {
      ...layer(histogram ? 'Theorem 2.4 bound' : '90% band', 'line', COLOUR.blue, () => undefined),
      lower: edge(lower),
      upper: edge(upper),
    },
    layer('Model-free lower bound', 'dotted', COLOUR.blue, (lag) => lowerBound[lag - 1] || undefined),
    layer('Noise floor', 'dotted', COLOUR.grey, (lag) => floor[lag - 1]),
    layer('Fitted decay', 'dotted', COLOUR.green, (lag) => (decay && !histogram ? fitted(lag) : undefined)),
    layer('|ACF|', 'dashed', COLOUR.orange, (lag) => acf[lag - 1]),
    layer('True β', 'line', COLOUR.purple, (lag) => truth?.[lag - 1]),
  ];
  return {
    id: 'beta',
    title: 'β by lag',
    sentence:
      'β is 0 when the past says nothing about the future this many rows on, and 1 when it says everything.',
    x: { label: 'Lag (rows)', scale: 'linear', step },
    y: log ? { label: 'β', scale: 'log', floor: SMALLEST_ON_LOG } : { label: 'β', scale: 'linear' },
    layers: layers.filter((each) => each.lower || each.y.some((value) => value !== null)),
  };
}

export function tracePlot({ column, transforms, trace, groups }: SeriesReport): Plot {
  const label = [column, ...transforms].join(', ');
  return {
    id: 'series',
    title: 'The series',
    sentence:
      groups > 1
        ? `The ${groups} series are drawn one after another.`
        : 'Long series are thinned for drawing, keeping their extremes.',
    x: trace.axis === 'time' ? { label: 'Time', scale: 'time' } : { label: 'Row', scale: 'linear' },
    y: { label, scale: 'linear', levels: trace.levels },
    layers: [{ label, style: 'line', x: trace.x, y: trace.y }],
  };
}
