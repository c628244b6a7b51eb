import { html, type TemplateResult } from 'lit';
import { blockSizeKeys, blockSizeWords } from '../../server/contract/reports/block-sizes';
import { shownSeries } from '../../server/contract/reports/answer';
import type { SeriesReport } from '../../server/contract/reports/mixing';
import { formatRows } from '../../server/contract/reports/wording';
import { blockStrip, foldStrip } from '../charts/strips';
import { button, select } from '../parts/controls';
import { jobView } from '../parts/job-view';
import { badge, lead, scrolling } from '../parts/layout';
import { optionControl } from '../parts/option-controls';
import { remedyButtons, subjectControls } from '../parts/subject-controls';
import type { Store } from '../store';

function sizes(store: Store, series: SeriesReport): TemplateResult {
  const { blocks, blockDetails, step, summary, findings, verdict, snippets } = series;
  const verdictLine = lead(summary, findings, badge(verdict));
  if (!blocks || !blockDetails) return html`${verdictLine} ${remedyButtons(store, series)}`;
  const chosen = store.viewed('snippet', 'arch');
  const { code } = snippets.find(({ id }) => id === chosen) ?? snippets[0];
  const languages = snippets.map(({ id, label }) => ({ label, value: id }));
  const size = (key: (typeof blockSizeKeys)[number]): TemplateResult =>
    html`<div>
      <dt>${blockSizeWords[key].label} <b>${formatRows(blocks[key], step)}</b></dt>
      <dd>${blockSizeWords[key].purpose} <span class="quiet">${blockDetails.reasons[key]}</span></dd>
    </div>`;
  return html`${verdictLine}
    <dl class="sizes">${blockSizeKeys.map(size)}</dl>
    <div class="figures">${blockStrip(blocks, blockDetails)} ${foldStrip(blockDetails)}</div>
    <div class="controls">
      ${select('Code for', languages, chosen, (value) => store.setView('snippet', value))}
      <div class="actions">
        ${button('Copy', () => store.send({ type: 'copy', text: code }), true)}
        ${button('Export folds…', () => store.send({ type: 'export', kind: 'folds' }))}
      </div>
    </div>
    ${scrolling('Code', html`<pre>${code}</pre>`)}`;
}

export function blocksTab(store: Store): TemplateResult {
  return html`${subjectControls(store, optionControl(store, 'mixing', 'delta'), optionControl(store, 'mixing', 'horizon'))}
  ${jobView(store, 'mixing', ({ series }) => sizes(store, shownSeries(series[0])))}`;
}
