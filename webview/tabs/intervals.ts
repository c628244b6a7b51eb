import { html, nothing, type TemplateResult } from 'lit';
import {
  type IntervalOptions,
  intervalOptions,
  type Statistic,
  statisticLabels,
} from '../../server/contract/options/interval';
import type { IntervalEntry } from '../../server/contract/reports/interval';
import { codeView } from '../parts/code-view';
import { type Item, labelled, named, select } from '../parts/controls';
import { jobView } from '../parts/job-view';
import { factTiles, figures, folded, lead } from '../parts/layout';
import { optionControl } from '../parts/option-controls';
import {
  currentColumn,
  groupControl,
  remedyButtons,
  seriesColumns,
  transformControls,
} from '../parts/subject-controls';
import type { Store } from '../store';

type Contrast = 'periods' | 'columns' | 'series';

const FIRST_QUANTILE = 0.05;
const NO_PARTNER: IntervalOptions = {
  probability: undefined,
  with: undefined,
  split: undefined,
  between: undefined,
};

const otherColumns = (store: Store): string[] =>
  seriesColumns(store).filter((name) => name !== currentColumn(store));
const groupNames = (store: Store): string[] => store.jobs.inspect.result?.groups?.names ?? [];

function contrastsOffered(store: Store): Item<Contrast>[] {
  return [
    { label: 'Two periods', value: 'periods' as const },
    ...(otherColumns(store).length ? [{ label: 'Two columns', value: 'columns' as const }] : []),
    ...(groupNames(store).length ? [{ label: 'Two series', value: 'series' as const }] : []),
  ];
}

/** Choices that give an answer at once, to be changed from there. */
function startFor(store: Store, choice: Statistic | Contrast): IntervalOptions {
  switch (choice) {
    case 'quantile':
      return { ...NO_PARTNER, probability: FIRST_QUANTILE };
    case 'correlation':
    case 'columns':
      return { ...NO_PARTNER, with: otherColumns(store)[0] };
    case 'series':
      return { ...NO_PARTNER, between: groupNames(store).slice(0, 2) };
    case 'difference':
    case 'periods':
      return { ...NO_PARTNER, split: 'half' };
    default:
      return NO_PARTNER;
  }
}

function contrastControls(store: Store, withControl: TemplateResult): unknown[] {
  const { with: other, between } = store.chosen('interval');
  const contrast: Contrast = other !== undefined ? 'columns' : between ? 'series' : 'periods';
  const categories =
    store.jobs.inspect.result?.columns.find(({ name }) => name === other)?.kind === 'category';
  const side = (label: string, index: number): TemplateResult =>
    select(label, named(groupNames(store)), between![index], (name) =>
      store.change('interval', { between: between!.with(index, name) }),
    );
  return [
    select('Compare', contrastsOffered(store), contrast, (next) =>
      store.change('interval', startFor(store, next)),
    ),
    contrast === 'periods' ? optionControl(store, 'interval', 'split') : nothing,
    contrast === 'columns' ? withControl : nothing,
    categories ? optionControl(store, 'interval', 'between') : nothing,
    contrast === 'series' ? [side('First', 0), side('Less', 1)] : nothing,
  ];
}

function controls(store: Store): TemplateResult {
  const { statistic = 'mean', with: other = '' } = store.chosen('interval');
  const withControl = select(
    intervalOptions.with.label,
    named(otherColumns(store)),
    other,
    (name) => store.change('interval', { with: name, between: undefined }),
    intervalOptions.with.description,
  );
  const changeColumn = (name: string): void =>
    // Choosing the second column as the first swaps the two.
    store.change('interval', { columns: [name], ...(name === other && { with: currentColumn(store) }) });
  return html`<div class="controls">
    ${select('Column', named(seriesColumns(store)), currentColumn(store), changeColumn)}
    ${select('Statistic', labelled(statisticLabels), statistic, (next) => store.change('interval', { ...startFor(store, next), statistic: next }))}
    ${optionControl(store, 'interval', 'probability')} ${statistic === 'correlation' ? withControl : nothing}
    ${statistic === 'difference' ? contrastControls(store, withControl) : nothing} ${transformControls(store)}
  </div>`;
}

function answer(store: Store, entry: IntervalEntry): TemplateResult {
  const { summary, findings, remedies, facts, plots, leadLag, snippets } = entry;
  return html`${lead(summary, findings)} ${remedyButtons(store, 'interval', remedies)}
  ${facts.length ? factTiles(facts) : nothing}
  ${figures(leadLag ? plots.toSpliced(-1, 0, leadLag.plot) : plots)}
  ${snippets.length ? folded(store, 'Code to copy', () => codeView(store, 'interval snippet', snippets)) : nothing}`;
}

export function intervalsTab(store: Store): TemplateResult {
  const settings = (): TemplateResult =>
    html`<div class="controls">${optionControl(store, 'interval', 'level')} ${groupControl(store)}</div>`;
  return html`${controls(store)} ${jobView(store, 'interval', ({ intervals }) => answer(store, intervals[0]))}
  ${folded(store, 'Interval settings', settings)}`;
}
