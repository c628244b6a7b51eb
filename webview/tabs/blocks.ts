import { html, nothing, type TemplateResult } from 'lit';
import { shownSeries } from '../../server/contract/reports/answer';
import { type BlockDetails, blockSizeKeys, blockSizeWords } from '../../server/contract/reports/block-sizes';
import type { SeriesReport } from '../../server/contract/reports/mixing';
import { blockFacts } from '../../server/contract/reports/mixing-facts';
import { blockStrip, foldStrip } from '../charts/strips';
import { codeView } from '../parts/code-view';
import { button } from '../parts/controls';
import { jobView } from '../parts/job-view';
import { badge, factTiles, folded, lead } from '../parts/layout';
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
  return html`<dl class="explained">${blockSizeKeys.map(entry)}</dl>`;
}

function code(store: Store, { snippets }: SeriesReport, ofRemainder: boolean): TemplateResult {
  return codeView(
    store,
    'snippet',
    snippets,
    button('Export folds…', () => store.send({ type: 'export', kind: 'folds' })),
    ofRemainder ? button('Export the parts…', () => store.send({ type: 'export', kind: 'parts' })) : nothing,
  );
}

function sizes(store: Store, recorded: SeriesReport): TemplateResult {
  const series = shownSeries(recorded);
  const { blocks, blockDetails, summary, findings, verdict } = series;
  const verdictLine = lead(summary, findings, badge(verdict));
  if (!blocks || !blockDetails)
    return html`${verdictLine} ${remedyButtons(store, 'mixing', series.remedies)}`;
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
