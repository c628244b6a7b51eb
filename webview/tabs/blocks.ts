import { html, nothing, type TemplateResult } from 'lit';
import { shownSeries } from '../../server/contract/reports/answer';
import { type BlockDetails, blockSizeKeys, blockSizeWords } from '../../server/contract/reports/block-sizes';
import type { SeriesReport } from '../../server/contract/reports/mixing';
import { blockFacts } from '../../server/contract/reports/mixing-facts';
import { blockStrip, foldStrip } from '../charts/strips';
import { button, select } from '../parts/controls';
import { jobView } from '../parts/job-view';
import { badge, factTiles, folded, lead, scrolling } from '../parts/layout';
import { optionControl } from '../parts/option-controls';
import { structureControls } from '../parts/structure-controls';
import { remedyButtons, subjectControls } from '../parts/subject-controls';
import type { Store } from '../store';

function reasons({ reasons: why }: BlockDetails): TemplateResult {
  const entry = (key: (typeof blockSizeKeys)[number]): TemplateResult =>
    html`<div>
      <dt>${blockSizeWords[key].label}</dt>
      <dd>${blockSizeWords[key].purpose} <span class="quiet">${why[key]}</span></dd>
    </div>`;
  return html`<dl class="sizes">${blockSizeKeys.map(entry)}</dl>`;
}

function code(store: Store, { snippets }: SeriesReport, ofRemainder: boolean): TemplateResult {
  const chosen = snippets.find(({ id }) => id === store.viewed('snippet', 'arch')) ?? snippets[0];
  const languages = snippets.map(({ id, label }) => ({ label, value: id }));
  return html`<div class="controls">
      ${select('Code for', languages, chosen.id, (value) => store.setView('snippet', value))}
      <div class="actions">
        ${button('Copy', () => store.send({ type: 'copy', text: chosen.code }), true)}
        ${button('Export folds…', () => store.send({ type: 'export', kind: 'folds' }))}
        ${ofRemainder ? button('Export the parts…', () => store.send({ type: 'export', kind: 'parts' })) : nothing}
      </div>
    </div>
    ${scrolling('Code', html`<pre>${chosen.code}</pre>`)}`;
}

function sizes(store: Store, recorded: SeriesReport): TemplateResult {
  const series = shownSeries(recorded);
  const { blocks, blockDetails, summary, findings, verdict } = series;
  const verdictLine = lead(summary, findings, badge(verdict));
  if (!blocks || !blockDetails) return html`${verdictLine} ${remedyButtons(store, series)}`;
  return html`${verdictLine} ${factTiles(blockFacts(series))} ${foldStrip(blockDetails)}
    <div class="controls">
      ${optionControl(store, 'mixing', 'validation')}
      ${optionControl(store, 'mixing', 'foldCount', { guess: blockDetails.folds.length })}
      ${optionControl(store, 'mixing', 'horizon')}
    </div>
    ${code(store, series, series !== recorded)} ${blockStrip(blocks, blockDetails)}
    <div class="controls">${optionControl(store, 'mixing', 'delta')}</div>
    ${folded(store, 'Why these sizes', () => reasons(blockDetails))}`;
}

export function blocksTab(store: Store): TemplateResult {
  return html`${subjectControls(store)} ${structureControls(store)}
  ${jobView(store, 'mixing', ({ series }) => sizes(store, series[0]))}`;
}
