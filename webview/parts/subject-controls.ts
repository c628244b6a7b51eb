import { html, nothing, type TemplateResult } from 'lit';
import type { Group, OptionGroups } from '../../server/contract/choices';
import {
  optionsForSteps,
  preparationOptions,
  stepsOf,
  transformLabels,
  type TransformName,
} from '../../server/contract/options/preparation';
import type { Store } from '../store';
import { button, labelled, named, select } from './controls';
import { optionControl } from './option-controls';

/** The columns that can be analysed, measurements first. */
export function seriesColumns(store: Store): string[] {
  const columns = (store.jobs.inspect.result?.columns ?? []).filter(
    ({ kind }) => kind === 'number' || kind === 'category',
  );
  return columns.toSorted((a, b) => Number(b.measured) - Number(a.measured)).map(({ name }) => name);
}

export function currentColumn(store: Store): string {
  return store.choices.mixing.columns?.[0] ?? store.jobs.inspect.result?.defaultColumn ?? '';
}

/** One list for each transform in effect, and one more to add another. */
export function transformControls(store: Store): TemplateResult[] {
  const steps = stepsOf(store.choices.mixing);
  return [...steps.map(({ kind }) => kind), 'none' as const].map((current, step) => {
    const change = (kind: TransformName): void =>
      store.change(
        'mixing',
        optionsForSteps(steps.toSpliced(step, 1, ...(kind === 'none' ? [] : [{ kind }]))),
      );
    return select(
      step ? 'Then' : 'Transform',
      labelled(transformLabels),
      current,
      change,
      preparationOptions.transforms.description,
    );
  });
}

export function groupControl(store: Store): unknown {
  const groups = store.jobs.inspect.result?.groups;
  if (!groups) return nothing;
  const items = [{ label: `All ${groups.count}, pooled`, value: undefined }, ...named(groups.names)];
  return select<string | undefined>('Series', items, store.choices.reading.only, (only) =>
    store.change('reading', { only }),
  );
}

/** Offered where the times are irregular, as lags then count rows and not time. */
function resamplingControls(store: Store): unknown {
  const offered = store.jobs.inspect.result?.time?.irregular || store.chosen('reading').resample;
  return offered
    ? [
        optionControl(store, 'reading', 'resample', { empty: 'none' }),
        optionControl(store, 'reading', 'every'),
      ]
    : nothing;
}

export function subjectControls(store: Store): TemplateResult {
  return html`<div class="controls">
    ${select('Column', named(seriesColumns(store)), currentColumn(store), (column) => store.openColumn(column))}
    ${resamplingControls(store)} ${transformControls(store)} ${groupControl(store)}
  </div>`;
}

/** The first is the one that is advised. */
export function remedyButtons<G extends Group>(
  store: Store,
  group: G,
  remedies: { label: string; options: OptionGroups[G] }[],
): unknown {
  const buttons = remedies.map(({ label, options }, i) =>
    button(label, () => store.change(group, options), i === 0),
  );
  return buttons.length ? html`<div class="actions">${buttons}</div>` : nothing;
}
