import { html, nothing, svg, type TemplateResult } from 'lit';
import type { DependenceMap } from '../../server/contract/reports/mixing';
import { formatNumber, formatPercent } from '../../server/contract/reports/wording';
import { link } from '../parts/controls';
import { textTable } from '../parts/layout';
import type { Store } from '../store';

const SIDE = 168;
const LEFT = 112;
const BELOW = 34;

function cells({ labels, excess, noise }: DependenceMap): TemplateResult {
  const size = SIDE / labels.length;
  // Cells that noise could explain stay pale, however small the largest is.
  const full = Math.max(2 * noise, ...excess.flat().map(Math.abs));
  const squares = excess.flatMap((row, past) =>
    row.map(
      (
        value,
        future,
      ) => svg`<rect class=${value > 0 ? 'first' : 'second'} x=${LEFT + past * size} y=${SIDE - (future + 1) * size} width=${size - 0.5} height=${size - 0.5} fill-opacity=${Math.max(0.03, Math.abs(value) / full)}>
      <title>${labels[past]}, then ${labels[future]}: ${formatPercent(Math.abs(value))} of pairs ${value > 0 ? 'more' : 'fewer'} than by chance</title></rect>`,
    ),
  );
  const short = (label: string): string => (label.length > 17 ? `${label.slice(0, 16)}…` : label);
  const every = Math.ceil(labels.length / 6);
  return html`<svg
    class="heat"
    viewBox="0 0 ${LEFT + SIDE + 100} ${SIDE + BELOW}"
    role="img"
    aria-label="Heat map of joint minus product"
  >
    ${squares}
    ${labels.map((label, i) => (i % every === 0 || labels.length < 8 ? svg`<text x=${LEFT - 5} y=${SIDE - (i + 0.5) * size + 3} text-anchor="end">${short(label)}</text>` : nothing))}
    <text x=${LEFT + size / 2} y=${SIDE + 12} text-anchor="middle">${short(labels[0])}</text>
    <text x=${LEFT + SIDE - size / 2} y=${SIDE + 12} text-anchor="middle">${short(labels.at(-1)!)}</text>
    <text x=${LEFT + SIDE / 2} y=${SIDE + 28} text-anchor="middle">Earlier value</text>
    <text transform="translate(10 ${SIDE / 2}) rotate(-90)" text-anchor="middle">Later value</text>
    <rect class="first" x=${LEFT + SIDE + 12} y="4" width="10" height="10"></rect>
    <text x=${LEFT + SIDE + 27} y="13">more often</text>
    <rect class="second" x=${LEFT + SIDE + 12} y="22" width="10" height="10"></rect>
    <text x=${LEFT + SIDE + 27} y="31">less often</text>
  </svg>`;
}

/** Joint minus product at the lag of the slider, or of the cursor on the β curve. */
export function heatMap(store: Store, map: DependenceMap, lags: number): TemplateResult {
  const asTable = store.viewed('heat table', false);
  const slid = ({ target }: Event): void =>
    store.send({ type: 'dependenceMap', lag: Number((target as HTMLInputElement).value) });
  const table = {
    header: ['Earlier \\ later', ...map.labels],
    rows: map.excess.map((row, past) => [map.labels[past], ...row.map((value) => formatNumber(value, 2))]),
  };
  return html`<figure>
    <figcaption>
      <h2>Where the dependence lies, at lag ${map.lag}</h2>
      <span class="tools">
        <input
          type="range"
          aria-label="Lag of the heat map"
          min="1"
          max=${lags}
          .value=${String(map.lag)}
          @input=${slid}
        />
        ${link(asTable ? 'Hide table' : 'Table', () => store.setView('heat table', !asTable))}
      </span>
      <p class="quiet">Joint minus product: which values follow which more often than by chance.</p>
    </figcaption>
    ${cells(map)} ${asTable ? textTable('Joint minus product: values', table) : nothing}
  </figure>`;
}
