import '@vscode-elements/elements/dist/vscode-tabs/index.js';
import { html, nothing, type TemplateResult } from 'lit';
import { fileLine } from '../server/contract/reports/inspect-tables';
import { listed, plural } from '../server/contract/reports/wording';
import { tabIds, tabs } from '../server/contract/tabs';
import { button, link } from './parts/controls';
import { problemView } from './parts/job-view';
import type { Store } from './store';
import { tabViews } from './tab-views';

function heading(store: Store): TemplateResult {
  const { names, siblings, choices } = store.setting!;
  const { result } = store.jobs.inspect;
  const { fromLine, toLine } = choices.reading;
  const notes = result?.notes.length
    ? html` · ${link(plural(result.notes.length, 'note'), () => store.choose({ tab: 'data' }))}`
    : nothing;
  const allLines = (): void => store.change('reading', { fromLine: undefined, toLine: undefined });
  return html`<header>
      <div>
        <h1>${listed(names, 2)}</h1>
        <span class="quiet">${result ? ` · ${fileLine(result)}` : ''}</span>${notes}
      </div>
      ${button('Export…', () => store.send({ type: 'export' }))}
    </header>
    ${fromLine || toLine ? html`<p class="banner">Only lines ${fromLine ?? 1} to ${toLine ?? 'the end'} are analysed. ${link('Use all rows', allLines)}</p>` : nothing}
    ${siblings.length ? html`<p class="banner">${listed(siblings, 2)} may belong to the same run. ${link(`Add as ${siblings.length > 1 ? 'chains' : 'a chain'}`, () => store.send({ type: 'addSiblings' }))}</p>` : nothing}`;
}

export function page(store: Store): TemplateResult {
  const { tab } = store.choices;
  const { problem } = store.jobs.inspect;
  const content = problem && tab !== 'data' ? problemView(store, problem) : tabViews[tab](store);
  return html`${heading(store)}
    <vscode-tabs
      .selectedIndex=${tabIds.indexOf(tab)}
      @vsc-tabs-select=${(event: CustomEvent) => store.choose({ tab: tabIds[event.detail.selectedIndex] })}
    >
      ${tabIds.map((id) => html`<vscode-tab-header slot="header">${tabs[id].label}</vscode-tab-header><vscode-tab-panel>${id === tab ? content : nothing}</vscode-tab-panel>`)}
    </vscode-tabs>`;
}
