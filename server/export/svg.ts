import { extent } from 'd3-array';
import { scaleLinear, scaleLog } from 'd3-scale';
import { area, line } from 'd3-shape';
import { DASHES, PALETTES, type Plot, type PlotAxis } from '../contract/reports/plot';
import { axisTicks, drawnLayers } from '../contract/reports/plot-axes';
import { type Markup, markup } from './markup';

const WIDTH = 640;
const HEIGHT = 260;
const EDGE = { left: 64, right: 30, top: 12, bottom: 40 };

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

/** A plot as a still picture, which needs no script. */
export function plotSvg(plot: Plot): Markup {
  const { title, x, y, markers = [] } = plot;
  const layers = drawnLayers(plot);
  const right = WIDTH - EDGE.right;
  const bottom = HEIGHT - EDGE.bottom;
  const across = axisFor(
    x,
    [...layers.flatMap((layer) => layer.x), ...markers.map((marker) => marker.x)],
    [EDGE.left, right],
  );
  const up = axisFor(
    y,
    layers.flatMap((layer) => [...layer.y, ...(layer.lower ?? []), ...(layer.upper ?? [])]),
    [bottom, EDGE.top],
  );
  const colourOf = (index: number): string =>
    PALETTES.light[(layers[index].colour ?? index) % PALETTES.light.length];
  const marks = layers.map((layer, index) => {
    const colour = colourOf(index);
    const xAt = (_: unknown, i: number): number => across.place(layer.x[i]);
    const band = layer.lower && area<number>(xAt, up.place, (_, i) => up.place(layer.upper![i]))(layer.lower);
    const path = line<number | null>(xAt, (value) => up.place(value!)).defined((value) => value !== null)(
      layer.y,
    );
    return markup`${band && markup`<path d="${band}" fill="${colour}" opacity="0.15"/>`}${
      layer.style === 'points'
        ? layer.y.map(
            (value, i) =>
              markup`<circle cx="${xAt(0, i)}" cy="${up.place(value!)}" r="1.6" fill="${colour}" opacity="0.5"/>`,
          )
        : markup`<path d="${path}" fill="none" stroke="${colour}" stroke-width="${layer.x.length > 400 ? 0.8 : 1.8}" stroke-dasharray="${DASHES[layer.style].join(' ')}"/>`
    }`;
  });
  const legend = layers.map(({ label, style, lower, y }, index) => {
    const width = lower && y.every((value) => value === null) ? 9 : 2;
    return markup`<span><svg width="22" height="10"><path d="M0 5H22" stroke="${colourOf(index)}" stroke-width="${width}" opacity="${width > 2 ? 0.2 : 1}" stroke-dasharray="${DASHES[style].join(' ')}"/></svg> ${label}</span> `;
  });
  return markup`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}" font-size="11">
${up.ticks.map(({ at, text }) => markup`<path d="M${EDGE.left} ${at}H${right}" stroke="#e4e4e4"/><text x="${EDGE.left - 6}" y="${at + 4}" text-anchor="end">${text}</text>`)}
${across.ticks.map(({ at, text }) => markup`<text x="${at}" y="${bottom + 15}" text-anchor="middle">${text}</text>`)}
<text x="${(EDGE.left + right) / 2}" y="${HEIGHT - 6}" text-anchor="middle">${x.label}</text>
<text transform="translate(11 ${bottom / 2}) rotate(-90)" text-anchor="middle">${y.label}</text>
${marks}
${markers.map(({ label, x: value }, k) => markup`<path d="M${across.place(value)} ${EDGE.top}V${bottom}" stroke="#555"/><text x="${across.place(value) + 4}" y="${EDGE.top + 12 * (k + 1)}">${label}</text>`)}
</svg><p class="legend">${layers.length > 1 && legend}</p>`;
}
