import { html, svg, type TemplateResult } from 'lit';
import type { BlockDetails, FoldLayout } from '../../server/contract/reports/block-sizes';
import type { BlockSizes } from '../../server/contract/reports/mixing';
import { plural } from '../../server/contract/reports/wording';

const WIDTH = 1000;
const PAIRS_DRAWN = 12;
/** In pixels: of one fold, and of all. */
const FOLD_HEIGHT = 16;
const FOLDS_HEIGHT = 200;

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

export function blockStrip(
  { independent }: BlockSizes,
  { count, residual, capped }: BlockDetails,
): TemplateResult {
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
    `${capped.includes('independent') ? 'That is only a cap: no shorter blocks are independent enough.' : 'The heads are nearly independent of each other, and so are the tails.'}${count > pairs ? ` The last ${pairs} pairs are drawn.` : ''}`;
  return strip(
    'Independent blocks',
    sentence,
    24,
    [blocks, bar('neutral', WIDTH - residual * scale, WIDTH, 0, 24)],
    { first: 'Head', second: 'Tail', neutral: 'Residual' },
  );
}

export function foldStrip({ scheme, folds, length, sentence }: FoldLayout): TemplateResult {
  const scale = WIDTH / length;
  const height = Math.min(FOLD_HEIGHT, FOLDS_HEIGHT / folds.length);
  const rows = folds.map(({ train, test }, k) => {
    const y = height * k;
    const bars = (colour: string, spans: typeof test, inset = 0): unknown[] =>
      spans.map(({ start, end }) =>
        bar(colour, start * scale, end * scale, y + inset, 0.75 * height - 2 * inset),
      );
    const used = [...train, ...test].sort((a, b) => a.start - b.start);
    const starts = [...used.map(({ start }) => start), scheme === 'forward' ? used.at(-1)!.end : length];
    const gaps = starts
      .map((end, i) => ({ start: used[i - 1]?.end ?? 0, end }))
      .filter(({ start, end }) => start < end);
    return [bars('second', gaps, height / 4), bars('neutral', train), bars('first', test)];
  });
  return strip('Cross-validation folds', sentence, height * folds.length, rows, {
    first: 'Test',
    second: 'Gap',
    neutral: 'Training',
  });
}
