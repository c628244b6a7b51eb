import { html, nothing, type TemplateResult } from 'lit';
import { fitOptions } from '../../server/contract/options/fit';
import type { FitReport } from '../../server/contract/reports/fit';
import { coefficientsTable, comparisonTable } from '../../server/contract/reports/fit-tables';
import { formatNumber } from '../../server/contract/reports/wording';
import { button, multiSelect, named, select } from '../parts/controls';
import { jobView } from '../parts/job-view';
import { badge, factTiles, folded, lead, textTable } from '../parts/layout';
import { optionControl } from '../parts/option-controls';
import { currentColumn, groupControl } from '../parts/subject-controls';
import type { Store } from '../store';

function controls(store: Store): TemplateResult {
  const report = store.jobs.fit.result;
  const columns = store.jobs.inspect.result?.columns ?? [];
  const { target = currentColumn(store), inputs = report?.inputs ?? [] } = store.choices.fit;
  const targets = columns.filter(({ kind }) => kind === 'number').map(({ name }) => name);
  const candidates = columns
    .filter(({ kind, name }) => kind !== 'text' && name !== target)
    .map(({ name }) => name);
  const retarget = (name: string): void =>
    store.change('fit', {
      target: name,
      inputs: store.choices.fit.inputs?.filter((input) => input !== name),
    });
  return html`<div class="controls">
      ${select('Target', named(targets), target, retarget, fitOptions.target.description)}
      ${multiSelect('Inputs', candidates, inputs, (names) => store.change('fit', { inputs: names }), fitOptions.inputs.description)}
      ${optionControl(store, 'fit', 'horizon', { guess: report?.horizon })}
      ${optionControl(store, 'fit', 'lags', { guess: report?.lags })} ${groupControl(store)}
    </div>
    ${folded(
      store,
      'Model and validation',
      () =>
        html`<div class="controls">
          ${(['model', 'validation', 'inputLags', 'kernel', 'bandwidth'] as const).map((key) => optionControl(store, 'fit', key))}
          ${optionControl(store, 'fit', 'lambda', { guess: report && formatNumber(report.lambda, 2) })}
        </div>`,
    )}`;
}

function theory({ theory: sections }: FitReport): TemplateResult[] {
  return sections.map(
    ({ title, sentence, vacuous, table }) =>
      html`<h2>${title} ${vacuous ? badge('vacuous') : nothing}</h2>
        <p>${sentence}</p>
        ${table ? textTable(title, table) : nothing}`,
  );
}

function answer(store: Store, report: FitReport): TemplateResult {
  const { summary, findings, facts, plots, coefficients, assumptions } = report;
  return html`${lead(summary, findings)} ${factTiles(facts)}
    <div class="actions">
      ${button('Predict another file…', () => store.send({ type: 'export', kind: 'predictions' }))}
      ${button('Export fitted values…', () => store.send({ type: 'export', kind: 'fitted' }))}
    </div>
    ${textTable('Held-out errors', comparisonTable(report))}
    ${
      coefficients.length
        ? html`<h2>Coefficients</h2>
            <p class="quiet">In the data's units, with intervals that allow for dependence.</p>
            ${textTable('Coefficients', coefficientsTable(report))}`
        : nothing
    }
    <div class="figures">${plots.map((plot) => html`<plot-figure .plot=${plot}></plot-figure>`)}</div>
    <h2>Assumptions of the theory</h2>
    <dl class="sizes">
      ${assumptions.map(
        ({ id, name, status, evidence }) =>
          html`<div>
            <dt>${id} ${name} ${badge(status)}</dt>
            <dd>${evidence}</dd>
          </div>`,
      )}
    </dl>
    ${folded(store, 'What the theorems say', () => theory(report))}`;
}

export function fitTab(store: Store): TemplateResult {
  return html`${controls(store)} ${jobView(store, 'fit', (report) => answer(store, report))}`;
}
