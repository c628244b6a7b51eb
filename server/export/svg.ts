import { extent } from 'd3-array';
import { scaleLinear, scaleLog } from 'd3-scale';
import { area, line } from 'd3-shape';
import {
  DASHES,
  isDense,
  PALETTES,
  type Plot,
  type PlotAxis,
  type PlotLayer,
} from '../contract/reports/plot';
import { axisTicks, drawnLayers } from '../contract/reports/plot-axes';
import { type Markup, markup } from './markup';

const WIDTH = 640;
const HEIGHT = 260;
const EDGE = { left: 64, right: 30, top: 12, bottom: 40 };
const RIGHT = WIDTH - EDGE.right;
const BOTTOM = HEIGHT - EDGE.bottom;

interface Axis {
  place(value: number): number;
  ticks: { at: number; text: string }[];
}

function axisFor(axis: PlotAxis, values: (number | null)[], range: number[]): Axis {
  const log = axis.scale === 'log';
  const [min, max] = extent(
    values.filter((value): value is number => value !== null && (!log || value > 0)),
  ) as number[];
  const scale = (log ? scaleLog() : scaleLinear()).domain([min, max]).range(range);
  const place = (value: number): number => Math.round(10 * scale(value)) / 10;
  return {
    place,
    ticks: axisTicks(axis, min, max, 5).map(({ value, text }) => ({ at: place(value), text })),
  };
}

const colourOf = ({ colour }: PlotLayer, place: number): string =>
  PALETTES.light[(colour ?? place) % PALETTES.light.length];

function layerSvg(layer: PlotLayer, colour: string, across: Axis, up: Axis): Markup {
  const { style, x, y, lower, upper } = layer;
  const xAt = (_: unknown, i: number): number => across.place(x[i]);
  const band =
    lower &&
    markup`<path d="${area<number>(xAt, up.place, (_, i) => up.place(upper![i]))(lower)}" fill="${colour}" opacity="0.15"/>`;
  if (style === 'points') {
    const dot = (value: number | null, i: number): Markup | false =>
      value !== null &&
      markup`<circle cx="${across.place(x[i])}" cy="${up.place(value)}" r="1.6" fill="${colour}" opacity="0.5"/>`;
    return markup`${band}${y.map(dot)}`;
  }
  const path = line<number | null>(xAt, (value) => up.place(value!)).defined((value) => value !== null);
  return markup`${band}<path d="${path(y)}" fill="none" stroke="${colour}" stroke-width="${isDense(layer) ? 0.8 : 1.8}" stroke-dasharray="${DASHES[style].join(' ')}"/>`;
}

function legendEntry(layer: PlotLayer, place: number): Markup {
  const { label, style, lower, y } = layer;
  const bandOnly = lower && y.every((value) => value === null);
  return markup`<span><svg width="22" height="10"><path d="M0 5H22" stroke="${colourOf(layer, place)}" stroke-width="${bandOnly ? 9 : 2}" opacity="${bandOnly ? 0.2 : 1}" stroke-dasharray="${DASHES[style].join(' ')}"/></svg> ${label}</span> `;
}

/** A plot as a still picture, which needs no script. */
export function plotSvg(plot: Plot): Markup {
  const { title, x, y, markers = [] } = plot;
  const layers = drawnLayers(plot);
  const everyX = [...layers, ...markers].flatMap((each) => each.x);
  const everyY = layers.flatMap((layer) => [...layer.y, ...(layer.lower ?? []), ...(layer.upper ?? [])]);
  const across = axisFor(x, everyX, [EDGE.left, RIGHT]);
  const up = axisFor(y, everyY, [BOTTOM, EDGE.top]);
  return markup`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}" font-size="11">
${up.ticks.map(({ at, text }) => markup`<path d="M${EDGE.left} ${at}H${RIGHT}" stroke="#e4e4e4"/><text x="${EDGE.left - 6}" y="${at + 4}" text-anchor="end">${text}</text>`)}
${across.ticks.map(({ at, text }) => markup`<text x="${at}" y="${BOTTOM + 15}" text-anchor="middle">${text}</text>`)}
<text x="${(EDGE.left + RIGHT) / 2}" y="${HEIGHT - 6}" text-anchor="middle">${x.label}</text>
<text transform="translate(11 ${BOTTOM / 2}) rotate(-90)" text-anchor="middle">${y.label}</text>
${layers.map((layer, place) => layerSvg(layer, colourOf(layer, place), across, up))}
${markers.map(({ label, x: value }, k) => markup`<path d="M${across.place(value)} ${EDGE.top}V${BOTTOM}" stroke="#555"/><text x="${across.place(value) + 4}" y="${EDGE.top + 12 * (k + 1)}">${label}</text>`)}
</svg><p class="legend">${layers.length > 1 && layers.map(legendEntry)}</p>`;
}
