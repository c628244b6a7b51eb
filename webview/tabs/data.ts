import { html, nothing, type TemplateResult } from 'lit';
import type { ReadingOptions } from '../../server/contract/options/reading';
import type { InspectReport } from '../../server/contract/reports/inspect';
import { chosenLines, columnsTable } from '../../server/contract/reports/inspect-tables';
import { formatCount, plural } from '../../server/contract/reports/wording';
import { button, link, multiSelect } from '../parts/controls';
import { jobView, noteActions } from '../parts/job-view';
import { folded, lead, textTable } from '../parts/layout';
import { optionControl } from '../parts/option-controls';
import type { Store } from '../store';

type Key = keyof ReadingOptions;

function overrides(store: Store): TemplateResult {
  const report = store.jobs.inspect.result;
  const { guesses = {}, columns = [], tables = [] } = report ?? {};
  const reading = store.chosen('reading');
  const names = columns.map(({ name }) => name);
  const control = (key: Key, choices?: string[]): TemplateResult =>
    optionControl(store, 'reading', key, { guess: guesses[key], choices });
  const controls = (...keys: Key[]): TemplateResult[] => keys.map((key) => control(key));
  const applies = (key: Key): boolean => !report || guesses[key] !== undefined || key in reading;
  const kinds = (key: 'numbers' | 'categories', label: string): TemplateResult =>
    multiSelect(label, names, reading[key] ?? [], (chosen) =>
      store.change('reading', { [key]: chosen.length ? chosen : undefined }),
    );
  const section = (title: string, content: () => unknown[]): TemplateResult =>
    folded(store, title, () => html`<div class="controls">${content()}</div>`);
  const layoutKeys: Key[] = ['delimiter', 'headerLine', 'jsonPath', 'decimal', 'encoding'];
  return html`<h2>How it is read</h2>
    ${section('Layout', () => [
      control('table', tables.length > 1 ? tables : undefined),
      controls(...layoutKeys.filter(applies)),
    ])}
    ${section('Time and series', () => [
      control('time', ['none', ...names]),
      controls(...(['dateOrder'] as const).filter(applies), 'timeFormat'),
      optionControl(store, 'reading', 'resample', { empty: 'none' }),
      control('every'),
      control('group', ['none', ...names]),
      control('walkers'),
    ])}
    ${section('Missing values, kinds and rows', () => [
      controls('missing', 'keep', 'warmUp', 'fromLine', 'toLine'),
      kinds('numbers', 'Read as numbers'),
      kinds('categories', 'Read as categories'),
    ])}
    ${
      Object.keys(reading).length
        ? html`<div class="actions">
            ${button('Forget my changes', () => store.choose({ reading: {} }))}
            <span class="quiet">Your changes are remembered for this file.</span>
          </div>`
        : nothing
    }`;
}

/** "200 rows", or "200 of 5,000 rows (IBM, lines 2 to 201)". */
function rowsPhrase(report: InspectReport): string {
  const { rows, selection } = report;
  if (!selection) return plural(rows, 'row');
  const chosen = [selection.only, chosenLines(report)].filter(Boolean).join(', ');
  return `${formatCount(rows)} of ${plural(selection.fileRows, 'row')} (${chosen})`;
}

function firstRows({ columns, preview, hasLines }: InspectReport): TemplateResult {
  const names = columns.slice(0, preview[0].cells.length).map(({ name }) => name);
  const rows = preview.map(({ line, cells }) => [String(line), ...cells]);
  return textTable('First rows', { header: [hasLines ? 'Line' : 'Row', ...names], rows });
}

function summary(store: Store, report: InspectReport): TemplateResult {
  const { columns, readAs, time, notes } = report;
  const order = `in the order of ${time?.column ?? 'the file'}`;
  return html`${lead(`${rowsPhrase(report)} and ${plural(columns.length, 'column')}, ${readAs}, ${order}.`)}
    ${
      notes.length
        ? html`<ul class="notes">
            ${notes.map((note) => html`<li>${note.message} ${noteActions(store, note, link)}</li>`)}
          </ul>`
        : nothing
    }
    <h2>First rows, as understood</h2>
    ${firstRows(report)}`;
}

export function dataTab(store: Store): TemplateResult {
  const { result } = store.jobs.inspect;
  return html`${jobView(store, 'inspect', (report) => summary(store, report))} ${overrides(store)}
  ${
    result
      ? html`<h2>Columns</h2>
          ${textTable('Column statistics', columnsTable(result))}`
      : nothing
  }`;
}
