import '@vscode-elements/elements/dist/vscode-tabs/index.js';
import { html, nothing, type TemplateResult } from 'lit';
import { fileLine } from '../server/contract/reports/inspect-tables';
import { listed, plural } from '../server/contract/reports/wording';
import { tabIds, tabs } from '../server/contract/tabs';
import { button, link } from './parts/controls';
import { problemView } from './parts/job-view';
import type { Store } from './store';
import { tabViews } from './tab-views';

const aside = (label: string, onClick: () => void): TemplateResult => html` · ${link(label, onClick)}`;

const banner = (text: string, action: string, onClick: () => void): TemplateResult =>
  html`<p class="banner">${text} ${link(action, onClick)}</p>`;

function heading(store: Store): TemplateResult {
  const { names, changes } = store.context!;
  const { result } = store.jobs.inspect;
  return html`<header>
    ${button('Export…', () => store.send({ type: 'export' }))}
    <div>
      <h1>${listed(names, 2)}</h1>
      <span class="quiet">${result ? ` · ${fileLine(result)}` : ''}</span>
      ${result?.notes.length ? aside(plural(result.notes.length, 'note'), () => store.choose({ tab: 'data' })) : nothing}
      ${names.length > 1 ? aside('Chains…', () => store.send({ type: 'pickChains' })) : nothing}
      ${changes === 'followed' ? aside('Pause following', () => store.send({ type: 'pause' })) : nothing}
    </div>
  </header>`;
}

function banners(store: Store): unknown[] {
  const { names, siblings, changes } = store.context!;
  const { fromLine, toLine } = store.choices.reading;
  return [
    changes === 'paused' &&
      banner('Changes to the file are not followed.', 'Follow them', () => store.send({ type: 'retry' })),
    (fromLine || toLine) &&
      banner(`Only lines ${fromLine ?? 1} to ${toLine ?? 'the end'} are analysed.`, 'Use all rows', () =>
        store.change('reading', { fromLine: undefined, toLine: undefined }),
      ),
    names.length === 1 &&
      siblings.length > 0 &&
      banner(
        `${listed(siblings, 2)} may belong to the same run.`,
        `Add as ${siblings.length > 1 ? 'chains' : 'a chain'}`,
        () => store.send({ type: 'addSiblings' }),
      ),
  ].filter(Boolean);
}

export function page(store: Store): TemplateResult {
  const { tab } = store.choices;
  const { inspect } = store.jobs;
  const content = inspect.problem && tab !== 'data' ? problemView(store, inspect) : tabViews[tab](store);
  return html`${heading(store)} ${banners(store)}
    <vscode-tabs
      .selectedIndex=${tabIds.indexOf(tab)}
      @vsc-tabs-select=${(event: CustomEvent) => store.choose({ tab: tabIds[event.detail.selectedIndex] })}
    >
      ${tabIds.map((id) => html`<vscode-tab-header slot="header">${tabs[id].label}</vscode-tab-header><vscode-tab-panel>${id === tab ? content : nothing}</vscode-tab-panel>`)}
    </vscode-tabs>`;
}
