import { html, nothing, type TemplateResult } from 'lit';
import { answerPlot, seriesPlots, shownSeries } from '../../server/contract/reports/answer';
import { checksTable } from '../../server/contract/reports/checks';
import type { SeriesReport } from '../../server/contract/reports/mixing';
import { blockFacts, seriesFacts } from '../../server/contract/reports/mixing-facts';
import { heatMap } from '../charts/heat-map';
import { button, link, multiSelect } from '../parts/controls';
import { jobView } from '../parts/job-view';
import { badge, factTiles, figure, folded, lead, textTable } from '../parts/layout';
import { optionControl } from '../parts/option-controls';
import { structureControls, structureEdited } from '../parts/structure-controls';
import { currentColumn, remedyButtons, seriesColumns, subjectControls } from '../parts/subject-controls';
import type { Store } from '../store';

function curve(store: Store, series: SeriesReport): TemplateResult {
  const log = store.viewed('log axis', false);
  const { truth } = store.context!;
  // A sample's true curve is that of its first answer.
  const untouched = series.transforms.length === 0 && !structureEdited(store);
  const known = truth?.column === series.column && untouched ? truth.beta : undefined;
  const pointed = ({ detail: lag }: CustomEvent<number>): void => store.send({ type: 'dependenceMap', lag });
  const tools = link(log ? 'Linear axis' : 'Log axis', () => store.setView('log axis', !log));
  return html`<plot-figure
    class="main"
    .plot=${answerPlot(series, { log, truth: known })}
    .tools=${tools}
    @point=${pointed}
  ></plot-figure>`;
}

function answer(store: Store, series: SeriesReport): TemplateResult {
  const { verdict, summary, findings, blocks, beta, histogram, basis } = shownSeries(series);
  const map = store.jobs.dependenceMap.result;
  const sizes = html`${factTiles(blockFacts(shownSeries(series)))}
    <div class="actions">
      ${button('Copy as code…', () => store.send({ type: 'pickSnippet' }))}
      ${link('Why these sizes?', () => store.choose({ tab: 'blocks' }))}
    </div>`;
  return html`${lead(summary, findings, badge(verdict))} ${remedyButtons(store, 'mixing', series.remedies)}
    ${blocks ? sizes : nothing}
    ${
      histogram
        ? html`<p>${basis}</p>
            <p>${histogram.bound.sentence}</p>`
        : nothing
    }
    <div class="figures">
      ${beta.length ? curve(store, series) : nothing}
      ${series.joint?.leadLag ? figure(series.joint.leadLag.plot) : nothing}
      ${seriesPlots(series).map(figure)}
      ${map && beta.length && !series.joint ? heatMap(store, map, beta.length) : nothing}
    </div>`;
}

function settings(store: Store): TemplateResult {
  const given = store.jobs.mixing.result?.series[0];
  const series = given && shownSeries(given);
  const { columns = [], transforms = [] } = store.choices.mixing;
  const first = currentColumn(store);
  const joinWith = (others: string[]): void =>
    store.change('mixing', { columns: [first, ...others], joint: others.length > 0 });
  return html`<div class="controls">
      ${optionControl(store, 'mixing', 'method')}
      ${optionControl(store, 'mixing', 'window', { guess: series?.histogram?.window })}
      ${optionControl(store, 'mixing', 'bins', { guess: series?.histogram?.bins })}
      ${optionControl(store, 'mixing', 'binning')}
      ${optionControl(store, 'mixing', 'maxLag', { guess: series?.beta.length })}
      ${transforms.includes('deseason') ? optionControl(store, 'mixing', 'periods') : nothing}
      ${transforms.includes('drop-burn-in') ? optionControl(store, 'mixing', 'burnIns') : nothing}
      ${multiSelect(
        'Jointly with',
        seriesColumns(store).filter((name) => name !== first),
        columns.slice(1),
        joinWith,
        'Treat several columns as one process.',
      )}
    </div>
    ${
      series
        ? html`<p>${series.basis}</p>
            ${factTiles(seriesFacts(series))} ${textTable('Why this verdict', checksTable(series.checks))}`
        : nothing
    }`;
}

export function mixingTab(store: Store): TemplateResult {
  return html`${subjectControls(store)} ${structureControls(store)}
  ${jobView(store, 'mixing', ({ series }) => answer(store, series[0]))}
  ${folded(store, 'Method and settings', () => settings(store))}`;
}
