import { html, nothing, type TemplateResult } from 'lit';
import { stepsOf } from '../../server/contract/options/preparation';
import type { ColumnsReport } from '../../server/contract/reports/columns';
import { areChains } from '../../server/contract/reports/columns-table';
import { liveTextField, named, select } from '../parts/controls';
import { jobView, problemView } from '../parts/job-view';
import { figures, folded, lead } from '../parts/layout';
import { optionControl } from '../parts/option-controls';
import { groupControl, remedyButtons, transformControls } from '../parts/subject-controls';
import type { Store } from '../store';
import './columns.css';
import { overviewView, viewControl } from './columns-table';

function conclusion(store: Store): unknown {
  const { result, problem, progress, stopped } = store.jobs.columns;
  if (problem) return problemView(store, store.jobs.columns);
  // The last answer would be about other rows than those that are filling in.
  if (!result || store.jobs.overview.progress) return stopped ? nothing : lead('Comparing the columns…');
  return html`<div class=${progress ? 'result stale' : 'result'}>
    ${lead(result.summary, result.findings)} ${remedyButtons(store, 'mixing', result.remedies)}
  </div>`;
}

function charts(store: Store, { series, plotted, plots }: ColumnsReport): unknown {
  if (plots.length === 0) return nothing;
  const names = [...new Set([...series.map(({ column }) => column), ...plotted])];
  return html`<div class="controls">
      ${select('Plot', named(names), plotted[0], (column) => store.change('columns', { plot: [column] }))}
    </div>
    ${figures(plots)}`;
}

export function columnsTab(store: Store): TemplateResult {
  const { filter = '' } = store.chosen('columns');
  const chains = areChains(store.jobs.overview.result?.columns ?? []);
  const transformed = stepsOf(store.chosen('columns')).length > 0;
  const report = store.jobs.columns.result;
  return html`<div class="controls">
      ${liveTextField('Filter', filter, 'part of a name', (text) => store.change('columns', { filter: text || undefined }))}
      ${viewControl(store, chains)} ${groupControl(store)} ${transformed ? transformControls(store) : nothing}
    </div>
    ${jobView(store, 'overview', (overview) =>
      overview.total === 0
        ? lead('This file has no measured column: only times, counters, constants or text.')
        : html`${conclusion(store)} ${overviewView(store, overview)}
          ${report ? charts(store, report) : nothing}`,
    )}
    ${folded(
      store,
      'Settings for all columns',
      () =>
        html`<div class="controls">
          ${transformed ? nothing : transformControls(store)} ${optionControl(store, 'columns', 'structure')}
          ${optionControl(store, 'columns', 'horizon')}
        </div>`,
    )}`;
}
