import { range } from 'd3-array';
import { scaleLinear, scaleUtc } from 'd3-scale';
import type { Plot, PlotAxis, PlotLayer } from './plot';
import type { TextTable } from './parts';
import { formatNumber, formatRows, formatTime } from './wording';

/** 1880.25 is a quarter of a year, which four digits would lose. */
const digitsFor = (value: number): number => (Math.abs(value) >= 1000 ? 6 : 4);

/** Four digits take no separator, since they are often a year. */
const ungrouped = (text: string): string => text.replace(/^(-?\d),(\d{3})$/, '$1$2');

/** The layers as they are drawn: a line breaks off below the axis's floor, and a band stops at it. */
export function drawnLayers({ y: { floor }, layers }: Plot): PlotLayer[] {
  if (floor === undefined) return layers;
  const edge = (values?: number[]): number[] | undefined => values?.map((value) => Math.max(value, floor));
  return layers.map((layer) => ({
    ...layer,
    y: layer.y.map((value) => (value === null || value < floor ? null : value)),
    lower: edge(layer.lower),
    upper: edge(layer.upper),
  }));
}

/** A value as it reads on this axis, with its unit. */
export function valueText({ scale, step, levels }: PlotAxis, value: number): string {
  if (scale === 'time') return formatTime(value);
  if (step !== undefined) return formatRows(value, step);
  return levels?.[value] ?? ungrouped(formatNumber(value, Number.isInteger(value) ? 12 : digitsFor(value)));
}

/** About `count` round values between the ends, with their labels. */
export function axisTicks(
  { scale, step, levels }: PlotAxis,
  min: number,
  max: number,
  count: number,
): { value: number; text: string }[] {
  if (scale === 'time') {
    const times = scaleUtc([min, max], [0, 1]);
    const dates = times.ticks(Math.max(2, count * 0.7));
    const texts = dates.map((date) => formatTime(+date));
    const shared =
      ['-01-01', '-01'].find((ending) => texts.every((text) => text.endsWith(ending)))?.length ?? 0;
    return dates.map((date, i) => ({ value: +date, text: texts[i].slice(0, texts[i].length - shared) }));
  }
  let values = scaleLinear([min, max], [0, 1]).ticks(count);
  if (scale === 'log' && min > 0 && max > 8 * min) {
    const leading = max > 300 * min ? [1] : [1, 2, 5];
    const round = range(Math.floor(Math.log10(min)), Math.log10(max) + 1)
      .flatMap((power) => leading.map((digit) => Number(`${digit}e${power}`)))
      .filter((value) => value >= min && value <= max);
    values = round.filter((_, i) => i % Math.ceil(round.length / (count + 2)) === 0);
  }
  if (levels || step !== undefined) values = values.filter(Number.isInteger);
  if (levels) return values.map((value) => ({ value, text: (levels[value] ?? '').slice(0, 14) }));
  const allShort = values.every((value) => Math.abs(value) < 10_000);
  return values.map((value) => {
    const text = formatNumber(value, 10);
    return { value, text: allShort ? ungrouped(text) : text };
  });
}

/** The plot's numbers: one column a layer where they share their x values, and otherwise one row a point. */
export function plotTable({ x, y, layers }: Plot): TextTable {
  const text = (value: number | null): string => (value === null ? '' : valueText(y, value));
  const cell = (layer: Plot['layers'][number], i: number): string =>
    [text(layer.y[i]), layer.lower && `${text(layer.lower[i])} to ${text(layer.upper![i])}`]
      .filter(Boolean)
      .join(', ');
  if (layers.every((layer) => layer.x.join() === layers[0].x.join())) {
    return {
      header: [x.label, ...layers.map(({ label }) => label)],
      rows: layers[0].x.map((at, i) => [valueText(x, at), ...layers.map((layer) => cell(layer, i))]),
    };
  }
  return {
    header: ['Layer', x.label, y.label],
    rows: layers.flatMap((layer) => layer.x.map((at, i) => [layer.label, valueText(x, at), cell(layer, i)])),
  };
}
