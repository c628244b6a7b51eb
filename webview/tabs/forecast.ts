import { html, nothing, type TemplateResult } from 'lit';
import type { FitReport } from '../../server/contract/reports/fit';
import { comparisonTable } from '../../server/contract/reports/fit-tables';
import { type Forecasting, modelsTable } from '../../server/contract/reports/forecast';
import { button, select } from '../parts/controls';
import { factTiles, figures, folded, lead, textTable } from '../parts/layout';
import { optionControl } from '../parts/option-controls';
import { transformControls } from '../parts/subject-controls';
import type { Store } from '../store';

/** The options that a forecast heeds. The transforms are left out where the tab shows them already. */
export function forecastSettings(store: Store, showsTransforms: boolean): TemplateResult {
  return html`<div class="controls">
    ${(['level', 'lags', 'lambda'] as const).map((key) => optionControl(store, 'fit', key))}
    ${optionControl(store, 'fit', 'inputLags')} ${showsTransforms ? nothing : transformControls(store)}
  </div>`;
}

/** What the Fit tab shows once it is given steps to forecast. */
export function forecastView(store: Store, report: FitReport, forecasting: Forecasting): TemplateResult {
  const { summary, findings, facts, plots, forecasts = [] } = report;
  const fans = plots.slice(0, -1);
  const fan = fans.find(({ title }) => title === store.viewed('fan', '')) ?? fans[0];
  const choices = fans.map(({ title }) => ({ label: title, value: title }));
  const choose = (title: string): void => store.setView('fan', title);
  const isWhole = forecasting.table.rows.length === forecasts.length;
  return html`${lead(summary, findings)} ${factTiles(facts)}
    ${fans.length > 1 ? html`<div class="controls">${select('Chart', choices, fan.title, choose, 'For a series that is not listed, choose it alone above.')}</div>` : nothing}
    ${figures([fan, plots.at(-1)!])}
    <div class="actions">
      ${button('Export forecasts…', () => store.send({ type: 'export', kind: 'forecasts' }))}
      ${button('Export as JSON…', () => store.send({ type: 'export', kind: 'json' }))}
    </div>
    ${folded(store, isWhole ? 'The forecasts' : 'The first forecasts', () => textTable('Forecasts', forecasting.table))}
    ${folded(
      store,
      'Models and held-out errors',
      () =>
        html`<p>${report.folds.sentence}</p>
          ${textTable('Held-out errors', comparisonTable(report))}
          ${textTable('Models', modelsTable(forecasting))}`,
    )}`;
}
