import { html, type TemplateResult } from 'lit';

/** A curve that starts lower does not fill the height, so that noise looks flat. */
const LEAST_TOP = 0.2;

export function sparkline(values: number[], label: string): TemplateResult {
  const points = values.map(
    (value, i) =>
      `${(64 * i) / (values.length - 1)},${17 - 16 * Math.min(1, value / Math.max(LEAST_TOP, values[0]))}`,
  );
  return html`<svg class="spark" viewBox="0 0 64 18" role="img" aria-label=${label}>
    <title>${label}</title>
    <polyline points=${points.join(' ')}></polyline>
  </svg>`;
}
