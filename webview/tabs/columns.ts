import { ascending, greatest } from 'd3-array';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { PanelResults } from '../../server/contract/protocol';
import type { ColumnOverview } from '../../server/contract/reports/mixing';
import { formatCount, formatNumber, formatRows, listed, plural } from '../../server/contract/reports/wording';
import { sparkline } from '../charts/strips';
import { link, textField } from '../parts/controls';
import { jobView } from '../parts/job-view';
import { badge, lead, scrolling } from '../parts/layout';
import { groupControl, transformControls } from '../parts/subject-controls';
import type { Store } from '../store';

type Key = (column: ColumnOverview) => string | number | undefined;

const figures: Record<string, { meaning: string; key: Key }> = {
  Memory: { meaning: 'Rows until β falls to 0.01.', key: ({ memory }) => memory ?? undefined },
  ESS: {
    meaning: 'How many independent rows would give a mean as precise.',
    key: ({ ess, blocks }) => (blocks && ess) ?? undefined,
  },
  Block: { meaning: 'The independent block, in rows.', key: ({ blocks }) => blocks?.independent },
};
const headings: typeof figures = {
  Column: { meaning: 'Click a name to open it.', key: ({ column }) => column },
  Verdict: { meaning: 'What kind of series it is.', key: ({ verdict }) => verdict },
  β: { meaning: 'The curve over its memory. Sorts by β at lag 1.', key: ({ spark }) => spark[0] },
  ...figures,
};

function safeGap(store: Store, chosen: ColumnOverview[], done: boolean): TemplateResult {
  const step = store.jobs.inspect.result?.time?.step ?? null;
  const advised = chosen.filter(({ memory }) => memory);
  const slowest = greatest(advised, ({ blocks }) => blocks!.cvGap);
  const others = chosen
    .filter(({ memory, verdict }) => !memory && verdict !== 'constant')
    .map(({ column }) => column);
  const sentence = slowest
    ? `${done ? 'A' : 'So far, a'} gap of ${formatRows(slowest.blocks!.cvGap, step)}, or thinning to every ${plural(slowest.blocks!.thinning, 'row')}, is safe for ` +
      `${others.length ? `${formatCount(advised.length)} of the` : 'all'} ${plural(chosen.length, 'chosen column')}. The slowest is ${slowest.column}.`
    : done
      ? 'No chosen column has a safe gap.'
      : 'Looking for a gap that is safe for all columns.';
  return lead(
    sentence,
    others.length
      ? [`No gap is safe for ${listed(others, 4)}. Open a column to see why, or try a transform.`]
      : [],
  );
}

function sorted(store: Store, columns: ColumnOverview[]): ColumnOverview[] {
  const { by, sign } = store.viewed('sorting', { by: '', sign: 1 });
  const places = new Map(store.jobs.inspect.result?.columns.map(({ name }, place) => [name, place]));
  const key: Key = headings[by]?.key ?? (({ column }) => places.get(column));
  return columns.toSorted(
    (a, b) =>
      Number(key(a) === undefined) - Number(key(b) === undefined) || sign * ascending(key(a), key(b)) || 0,
  );
}

function heading(store: Store, label: string): TemplateResult {
  const { by, sign } = store.viewed('sorting', { by: '', sign: 1 });
  const sort = (): void =>
    store.setView('sorting', { by: label, sign: by === label ? -sign : label in figures ? -1 : 1 });
  return html`<th
    scope="col"
    class=${label in figures ? 'number' : ''}
    title=${headings[label].meaning}
    aria-sort=${by !== label ? 'none' : sign > 0 ? 'ascending' : 'descending'}
  >
    <button class="plain" @click=${sort}>${label}${by === label ? (sign > 0 ? ' ↑' : ' ↓') : ''}</button>
  </th>`;
}

function overview(store: Store, { columns, failed, total }: PanelResults['overview']): TemplateResult {
  if (total === 0) return lead('This file has no measured column: only times, counters, constants or text.');
  const excluded = new Set(store.viewed<string[]>('excluded', []));
  const filter = store.viewed('filter', '').toLowerCase();
  const shown = sorted(
    store,
    columns.filter(({ column }) => column.toLowerCase().includes(filter)),
  );
  const chosen = shown.filter(({ column }) => !excluded.has(column));
  const tick = (label: string, names: string[], checked: boolean): TemplateResult => {
    const changed = (): void =>
      store.setView(
        'excluded',
        checked ? [...excluded, ...names] : [...excluded].filter((name) => !names.includes(name)),
      );
    return html`<input type="checkbox" aria-label=${label} .checked=${live(checked)} @change=${changed} />`;
  };
  const row = (each: ColumnOverview): TemplateResult => {
    const { column, verdict, summary, spark, sparkLags } = each;
    return html`<tr>
      <td>${tick(`Include ${column}`, [column], !excluded.has(column))}</td>
      <th scope="row" class="name" title=${`${column}: ${summary}`}>
        ${link(column, () => store.openColumn(column, 'mixing'))}
      </th>
      <td>${badge(verdict)}</td>
      <td>
        ${spark.length ? sparkline(spark, `β is ${formatNumber(spark[0], 2)} at lag 1; drawn to lag ${sparkLags}`) : nothing}
      </td>
      ${Object.values(figures).map(({ key }) => html`<td class="number">${key(each) === undefined ? '–' : formatCount(Number(key(each)))}</td>`)}
    </tr>`;
  };
  const failures = Object.entries(failed);
  return html`${safeGap(store, chosen, columns.length + failures.length === total)}
  ${scrolling(
    'Columns',
    html`<table class="columns">
      <thead>
        <tr>
          <td>
            ${tick(
              'Include all',
              shown.map(({ column }) => column),
              chosen.length === shown.length,
            )}
          </td>
          ${Object.keys(headings).map((label) => heading(store, label))}
        </tr>
      </thead>
      <tbody>
        ${repeat(shown, ({ column }) => column, row)}
      </tbody>
    </table>`,
  )}
  ${failures.map(([column, reason]) => html`<p class="quiet">${column}: ${reason}</p>`)}`;
}

export function columnsTab(store: Store): TemplateResult {
  return html`<div class="controls">
      ${textField('Filter', store.viewed('filter', ''), 'part of a name', (text) => store.setView('filter', text))}
      ${transformControls(store)} ${groupControl(store)}
    </div>
    ${jobView(store, 'overview', (result) => overview(store, result))}`;
}
