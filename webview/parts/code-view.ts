import { html, type TemplateResult } from 'lit';
import type { Snippet } from '../../server/contract/reports/parts';
import type { Store } from '../store';
import { button, select } from './controls';
import { scrolling } from './layout';

/** One of the snippets, to read and to copy. Which one is remembered under `key`. */
export function codeView(
  store: Store,
  key: string,
  snippets: Snippet[],
  ...actions: unknown[]
): TemplateResult {
  const chosen = snippets.find(({ id }) => id === store.viewed(key, '')) ?? snippets[0];
  const items = snippets.map(({ id, label }) => ({ label, value: id }));
  return html`<div class="controls">
      ${select('Code for', items, chosen.id, (id) => store.setView(key, id))}
      <div class="actions">
        ${button('Copy', () => store.send({ type: 'copy', text: chosen.code }), true)} ${actions}
      </div>
    </div>
    ${scrolling('Code', html`<pre>${chosen.code}</pre>`)}`;
}
