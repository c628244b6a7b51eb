import { html, nothing, type TemplateResult } from 'lit';
import { fitOptions } from '../../server/contract/options/fit';
import { stepsOf } from '../../server/contract/options/preparation';
import type { FitReport } from '../../server/contract/reports/fit';
import {
  coefficientsTable,
  comparisonTable,
  importanceTable,
} from '../../server/contract/reports/fit-tables';
import type { TextTable } from '../../server/contract/reports/parts';
import { formatNumber } from '../../server/contract/reports/wording';
import { foldStrip } from '../charts/strips';
import { button, multiSelect, named, select } from '../parts/controls';
import { jobView } from '../parts/job-view';
import { badge, factTiles, figures, folded, lead, textTable } from '../parts/layout';
import { optionControl } from '../parts/option-controls';
import { currentColumn, groupControl, transformControls } from '../parts/subject-controls';
import type { Store } from '../store';
import { forecastSettings, forecastView } from './forecast';

function controls(store: Store): TemplateResult {
  const report = store.jobs.fit.result;
  const columns = store.jobs.inspect.result?.columns ?? [];
  const { target = currentColumn(store), inputs = report?.inputs ?? [] } = store.chosen('fit');
  const targets = columns.filter(({ kind }) => kind === 'number').map(({ name }) => name);
  const candidates = columns
    .filter(({ kind, name }) => kind !== 'text' && name !== target)
    .map(({ name }) => name);
  // A transform that was chosen on another tab applies here too, so it is not left folded away.
  const transformed = stepsOf(store.chosen('fit')).length > 0;
  const settings = (): TemplateResult =>
    html`<div class="controls">
      ${optionControl(store, 'fit', 'horizon', { guess: report?.horizon })}
      ${optionControl(store, 'fit', 'lags', { guess: report?.lags })}
      ${optionControl(store, 'fit', 'inputLags')} ${transformed ? nothing : transformControls(store)}
      ${(['model', 'kernel', 'bandwidth'] as const).map((key) => optionControl(store, 'fit', key))}
      ${optionControl(store, 'fit', 'lambda', { guess: report && formatNumber(report.lambda, 2) })}
      ${optionControl(store, 'fit', 'clip', { empty: 'none' })} ${optionControl(store, 'fit', 'validation')}
      ${optionControl(store, 'fit', 'foldCount', { guess: report?.folds.folds.length })}
    </div>`;
  return html`<div class="controls">
      ${select('Target', named(targets), target, (name) => store.change('fit', { target: name }), fitOptions.target.description)}
      ${multiSelect('Inputs', candidates, inputs, (names) => store.change('fit', { inputs: names }), fitOptions.inputs.description)}
      ${optionControl(store, 'fit', 'steps', { empty: 'none' })}
      ${transformed ? transformControls(store) : nothing} ${groupControl(store)}
    </div>
    ${folded(store, 'Model and validation', store.chosen('fit').steps ? () => forecastSettings(store, transformed) : settings)}`;
}

function section(title: string, sentence: string, table: TextTable): unknown {
  if (table.rows.length === 0) return nothing;
  return html`<h2>${title}</h2>
    <p class="quiet">${sentence}</p>
    ${textTable(title, table)}`;
}

function theory({ theory: sections }: FitReport): TemplateResult[] {
  return sections.map(
    ({ title, sentence, vacuous, table }) =>
      html`<h2>${title} ${vacuous ? badge('vacuous') : nothing}</h2>
        <p>${sentence}</p>
        ${table ? textTable(title, table) : nothing}`,
  );
}

function assumptionList({ assumptions }: FitReport): TemplateResult {
  return html`<dl class="explained">
    ${assumptions.map(
      ({ id, name, status, evidence }) =>
        html`<div>
          <dt>${id} ${name} ${badge(status)}</dt>
          <dd>${evidence}</dd>
        </div>`,
    )}
  </dl>`;
}

function answer(store: Store, report: FitReport): TemplateResult {
  const { summary, findings, facts, details, plots, effects, folds } = report;
  return html`${lead(summary, findings)} ${factTiles(facts)} ${figures(plots.slice(0, 1))}
    <div class="actions">
      ${button('Predict another file…', () => store.send({ type: 'export', kind: 'predictions' }))}
      ${button('Export fitted values…', () => store.send({ type: 'export', kind: 'fitted' }))}
    </div>
    ${section('Held-out errors', 'Each model and baseline on the same test rows.', comparisonTable(report))}
    ${section('Coefficients', 'Per unit of each input, with intervals that allow for dependence.', coefficientsTable(report))}
    ${section('Importance', 'How much the held-out error grows when one input is shuffled.', importanceTable(report))}
    ${figures([...effects, ...plots.slice(1)])} ${foldStrip(folds)}
    <h2>Assumptions of the theory</h2>
    ${assumptionList(report)}
    ${folded(store, 'What the theorems say', () => [factTiles(details), theory(report)])}`;
}

export function fitTab(store: Store): TemplateResult {
  return html`${controls(store)}
  ${jobView(store, 'fit', (report) => (report.forecasting ? forecastView(store, report, report.forecasting) : answer(store, report)))}`;
}
