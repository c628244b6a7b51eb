import { html, nothing, type TemplateResult } from 'lit';
import type { InspectReport } from '../../server/contract/reports/inspect';
import { columnsTable } from '../../server/contract/reports/inspect-tables';
import { listed, plural } from '../../server/contract/reports/wording';
import { button, link, multiSelect } from '../parts/controls';
import { jobView, noteActions } from '../parts/job-view';
import { folded, lead, textTable } from '../parts/layout';
import { optionControl } from '../parts/option-controls';
import type { Store } from '../store';

function overrides(store: Store): TemplateResult {
  const report = store.jobs.inspect.result;
  const { guesses = {}, columns = [] } = report ?? {};
  const { reading } = store.choices;
  const names = columns.map(({ name }) => name);
  const applies = (key: 'delimiter' | 'headerLine' | 'jsonPath' | 'dateOrder'): boolean =>
    !report || guesses[key] !== undefined || key in reading;
  const kinds = (key: 'numbers' | 'categories', label: string): TemplateResult =>
    multiSelect(label, names, reading[key] ?? [], (chosen) =>
      store.change('reading', { [key]: chosen.length ? chosen : undefined }),
    );
  return html`<h2>How it is read</h2>
    <p class="quiet">Your changes are remembered for this file.</p>
    <div class="controls">
      ${(['delimiter', 'headerLine', 'jsonPath', 'dateOrder'] as const).filter(applies).map((key) => optionControl(store, 'reading', key, { guess: guesses[key] }))}
      ${optionControl(store, 'reading', 'decimal', { guess: guesses.decimal })}
      ${(['time', 'group'] as const).map((key) => optionControl(store, 'reading', key, { guess: guesses[key], choices: ['none', ...names] }))}
      ${optionControl(store, 'reading', 'encoding')}
    </div>
    ${folded(
      store,
      'Missing values, kinds and rows',
      () =>
        html`<div class="controls">
          ${(['missing', 'keep', 'warmUp', 'fromLine', 'toLine'] as const).map((key) => optionControl(store, 'reading', key))}
          ${kinds('numbers', 'Read as numbers')} ${kinds('categories', 'Read as categories')}
        </div>`,
    )}
    ${Object.keys(reading).length ? html`<div class="actions">${button('Forget my changes', () => store.choose({ reading: {} }))}</div>` : nothing}`;
}

function summary(store: Store, { rows, columns, readAs, time, notes }: InspectReport): TemplateResult {
  const order = time ? `in the order of ${time.column}` : 'in the order of the file';
  return html`${lead(`${listed([plural(rows, 'row'), plural(columns.length, 'column')], 2)}, ${readAs}, ${order}.`)}
  ${
    notes.length
      ? html`<ul class="notes">
          ${notes.map((note) => html`<li>${note.message} ${noteActions(store, note, link)}</li>`)}
        </ul>`
      : nothing
  }`;
}

function contents(report: InspectReport): TemplateResult {
  const { columns, preview } = report;
  const header = ['Line', ...columns.slice(0, preview[0].cells.length).map(({ name }) => name)];
  return html`<h2>Columns</h2>
    ${textTable('Column statistics', columnsTable(report))}
    <h2>First rows, as understood</h2>
    ${textTable('First rows', { header, rows: preview.map(({ line, cells }) => [String(line), ...cells]) })}`;
}

export function dataTab(store: Store): TemplateResult {
  const { result } = store.jobs.inspect;
  return html`${jobView(store, 'inspect', (report) => summary(store, report))} ${overrides(store)}
  ${result ? contents(result) : nothing}`;
}
