import { html, svg, type TemplateResult } from 'lit';
import type { BlockDetails, BlockSizes } from '../../server/contract/reports/mixing';
import { formatCount, plural } from '../../server/contract/reports/wording';

const WIDTH = 1000;
const PAIRS_DRAWN = 12;

function strip(
  title: string,
  sentence: string,
  height: number,
  shapes: unknown,
  key: Record<string, string>,
): TemplateResult {
  return html`<figure>
    <figcaption>
      <h2>${title}</h2>
      <p class="quiet">${sentence}</p>
    </figcaption>
    <svg
      class="strip"
      viewBox="0 0 ${WIDTH} ${height}"
      height=${height}
      preserveAspectRatio="none"
      role="img"
      aria-label=${sentence}
    >
      ${shapes}
    </svg>
    <p class="key">
      ${Object.entries(key).map(([colour, label]) => html`<span><i class=${colour}></i>${label}</span>`)}
    </p>
  </figure>`;
}

const bar = (colour: string, from: number, to: number, y: number, height: number): unknown =>
  svg`<rect class=${colour} x=${from} y=${y} width=${Math.max(0, to - from)} height=${height}></rect>`;

export function blockStrip({ independent }: BlockSizes, { count, residual }: BlockDetails): TemplateResult {
  const pairs = Math.min(count, PAIRS_DRAWN);
  const scale = WIDTH / (2 * pairs * independent + residual);
  const blocks = Array.from({ length: 2 * pairs }, (_, k) =>
    bar(
      k % 2 ? 'second' : 'first',
      k * independent * scale,
      (k + 1) * independent * scale - 2,
      k % 2 ? 8 : 0,
      16,
    ),
  );
  const sentence =
    `${plural(count, 'pair')} of a head and a tail, each ${plural(independent, 'row')} long, and a residual of ${plural(residual, 'row')}. ` +
    `The heads are nearly independent of each other, and so are the tails.${count > pairs ? ` The last ${pairs} pairs are drawn.` : ''}`;
  return strip(
    'Independent blocks',
    sentence,
    24,
    [blocks, bar('neutral', WIDTH - residual * scale, WIDTH, 0, 24)],
    { first: 'Head', second: 'Tail', neutral: 'Residual' },
  );
}

export function foldStrip({ cvGap }: BlockSizes, { folds, length }: BlockDetails): TemplateResult {
  const scale = WIDTH / length;
  const gap = cvGap && Math.max(4, cvGap * scale);
  const rows = folds.map(({ start, end }, k) => {
    const from = start * scale;
    const to = end * scale;
    const y = 16 * k;
    return [
      bar('neutral', 0, from - gap, y, 12),
      bar('second', from - gap, to + gap, y + 4, 4),
      bar('first', from, to, y, 12),
      bar('neutral', to + gap, WIDTH, y, 12),
    ];
  });
  const sentence = `${folds.length} folds of about ${formatCount(length / folds.length)} rows, with ${plural(cvGap, 'row')} left out on each side of the test rows.`;
  return strip('Cross-validation folds', sentence, 16 * folds.length, rows, {
    first: 'Test',
    second: 'Gap',
    neutral: 'Training',
  });
}

export function sparkline(values: number[], label: string): TemplateResult {
  const points = values.map(
    (value, i) =>
      `${(64 * i) / (values.length - 1)},${17 - 16 * Math.min(1, value / Math.max(0.2, values[0]))}`,
  );
  return html`<svg class="spark" viewBox="0 0 64 18" role="img" aria-label=${label}>
    <title>${label}</title>
    <polyline points=${points.join(' ')}></polyline>
  </svg>`;
}
