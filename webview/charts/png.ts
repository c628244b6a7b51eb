import { Chart, SubTitle, Title } from 'chart.js';
import type { Plot } from '../../server/contract/reports/plot';
import { configurationFor, type PlotView } from './configuration';
import { paperTheme } from './theme';

/** Laid out at this size and drawn at a higher resolution, which suits a slide or a page. */
const SIZE = { width: 720, height: 416, pixelRatio: 2.5 };

/** The chart as it is zoomed, on white whatever the editor's theme, in base64. */
export function pngOf(plot: Plot, view: PlotView, subject: string): string {
  const theme = paperTheme();
  const { options, ...rest } = configurationFor(plot, view, theme);
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE.width, height: SIZE.height });
  const heading = { display: true, align: 'start', color: theme.text } as const;
  const chart = new Chart(canvas, {
    ...rest,
    plugins: [Title, SubTitle],
    options: {
      ...options,
      responsive: false,
      devicePixelRatio: SIZE.pixelRatio,
      layout: { padding: 16 },
      plugins: {
        ...options!.plugins,
        title: { ...heading, text: plot.title, font: { size: 15 }, padding: { bottom: 2 } },
        subtitle: { ...heading, text: subject, padding: { bottom: 12 } },
      },
    },
  });
  Object.assign(chart.ctx, { globalCompositeOperation: 'destination-over', fillStyle: theme.background });
  chart.ctx.fillRect(0, 0, SIZE.width, SIZE.height);
  const base64 = canvas.toDataURL().split(',')[1];
  chart.destroy();
  return base64;
}
