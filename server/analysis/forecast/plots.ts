import { range } from 'd3-array';
import { COLOUR, type Plot, type PlotLayer } from '../../contract/reports/plot';
import { formatNumber, formatPercent } from '../../contract/reports/wording';
import type { Accuracy } from '../../statistics/forecast/accuracy';
import { thinnedForDrawing } from '../thin-for-drawing';
import type { ForecastResult } from './result';
import { baselinesOf } from './sentences';

/** A report stays small. Any other series can be chosen by itself. */
const MOST_FANS = 30;
/** Enough of the past to judge the forecast by, and not so much as to crowd it out. */
const PAST_SHOWN = { fewestRows: 36, horizons: 3, cycles: 1.5, mostHorizons: 8 };

export const orNull = (value: number | undefined): number | null =>
  value === undefined || Number.isNaN(value) ? null : value;

function fanPlot({ series, paths, request, cycles, table, target }: ForecastResult, k: number): Plot {
  const { name, values, times } = series[k];
  const path = paths[k]!;
  const { steps, level } = request;
  const cycleRows = Math.min(
    PAST_SHOWN.cycles * (cycles.at(-1)?.period ?? 0),
    PAST_SHOWN.mostHorizons * steps,
  );
  const shown = Math.ceil(Math.max(PAST_SHOWN.fewestRows, PAST_SHOWN.horizons * steps, cycleRows));
  const start = Math.max(0, values.length - shown);
  const { positions, y } = thinnedForDrawing(values, [{ start, end: values.length }]);
  const future = range(values.length, values.length + steps);
  const isTimed = [...positions, ...future].every((t) => !Number.isNaN(times[t]));
  const xAt = (t: number): number => (isTimed ? times[t] : t + 1 - values.length);
  const fan = { style: 'line', colour: COLOUR.blue, x: future.map(xAt), y: future.map(() => null) } as const;
  const layers: PlotLayer[] = [
    {
      label: 'Recorded',
      style: 'line',
      colour: COLOUR.grey,
      x: positions.map(xAt),
      y,
    },
    { ...fan, label: 'Forecast', y: path.values, style: steps > 1 ? 'line' : 'points' },
    { ...fan, label: `${formatPercent(level)} interval`, lower: path.lower, upper: path.upper },
    ...(level > 0.5 ? [{ ...fan, label: '50% interval', ...path.middleHalf }] : []),
  ];
  return {
    id: `forecast-${k}`,
    title: name === null ? 'Forecast' : `Forecast of ${name}`,
    sentence: `The band should hold ${formatPercent(level)} of the outcomes${level > 0.5 ? ', and its darker middle half of them' : ''}.`,
    x: {
      label: isTimed ? table.timeline.timeColumn! : 'Rows after the last value',
      scale: isTimed && table.timeline.times ? 'time' : 'linear',
    },
    y: { label: target, scale: 'linear' },
    layers,
  };
}

function errorPlot(result: ForecastResult): Plot {
  const isPanel = result.series.length > 1;
  const byStep = ({ rmseByStep, scaledErrorByStep }: Accuracy): number[] =>
    isPanel ? scaledErrorByStep : rmseByStep;
  const own = byStep(result.accuracy);
  const baselines = baselinesOf(result);
  const layerOf = (label: string, errors: number[], style: PlotLayer['style']): PlotLayer => ({
    label,
    style: own.length > 1 ? style : 'points',
    x: range(1, errors.length + 1),
    y: errors.map(orNull),
  });
  const wins = own.filter((error, k) =>
    baselines.every(({ accuracy }) => error < byStep(accuracy)[k]),
  ).length;
  const rivals = baselines.length > 1 ? 'every baseline' : 'the last value';
  return {
    id: 'forecast-errors',
    title: 'Held-out error by step',
    sentence: `The forecast has less error than ${rivals} at ${formatNumber(wins, 6)} of the ${formatNumber(own.length, 6)} steps tested.`,
    x: { label: 'Steps ahead', scale: 'linear', step: result.table.timeline.step },
    y: { label: isPanel ? 'Scaled error (MASE)' : 'RMSE', scale: 'linear' },
    layers: [
      layerOf('Forecast', own, 'line'),
      ...baselines.map(({ name, accuracy }, k) => layerOf(name, byStep(accuracy), k ? 'dashed' : 'dotted')),
    ],
  };
}

/** A fan for each of the first series, and last the error by step. */
export function plotsOf(result: ForecastResult): Plot[] {
  const drawn = result.paths.flatMap((path, k) => (path ? [k] : [])).slice(0, MOST_FANS);
  return [...drawn.map((k) => fanPlot(result, k)), errorPlot(result)];
}
