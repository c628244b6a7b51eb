import { html, nothing, type TemplateResult } from 'lit';
import {
  openStructure,
  structureOptions,
  type StructureOptions,
} from '../../server/contract/options/structure';
import type { RemovedPart, SeriesReport } from '../../server/contract/reports/mixing';
import { formatNumber } from '../../server/contract/reports/wording';
import type { Store } from '../store';
import { link } from './controls';
import { optionControl } from './option-controls';
import './structure-controls.css';

const EDITING = 'editing structure';

function chip(store: Store, { label, meaning, without }: RemovedPart): TemplateResult {
  return html`<button
    class="chip"
    title=${`${meaning} Click to leave it in.`}
    aria-label=${`Do not remove: ${label}`}
    @click=${() => store.change('mixing', without)}
  >
    ${label} <span aria-hidden="true">×</span>
  </button>`;
}

/** Each control shows what was found until something is chosen in its place. */
function editors(store: Store, series: SeriesReport | undefined): TemplateResult {
  const found = series?.structure;
  const orNone = (items: (string | number)[] = []): string => items.join('; ') || 'none';
  const guesses = found && {
    log: found.log ? 'yes' : 'no',
    trend: found.differenced ? 'walk' : found.trend ? 'smooth' : 'none',
    seasons: orNone(
      found.seasonDetails.map(
        ({ calendar, period }) => calendar ?? formatNumber(period, 5).replaceAll(',', ''),
      ),
    ),
    shifts: orNone(found.shifts),
    spread: found.spreadTrend
      ? 'trend'
      : found.seasonDetails.some(({ inSpread }) => inSpread)
        ? 'seasons'
        : 'none',
  };
  const keys = ['log', 'trend', 'seasons', 'shifts', 'spread'] as const;
  return html`<div class="controls">
    ${keys.map((key) => optionControl(store, 'mixing', key, { guess: guesses?.[key] }))}
    ${optionControl(store, 'mixing', 'burnIns', { guess: found?.burnIn })}
  </div>`;
}

export function structureEdited(store: Store): boolean {
  const chosen = store.chosen('mixing');
  return (Object.keys(structureOptions) as (keyof StructureOptions)[]).some(
    (key) => chosen[key] !== undefined,
  );
}

/** What was removed, as chips that switch each part off, with the ways to edit them and to the series as recorded. */
export function structureControls(store: Store): unknown {
  const series = store.jobs.mixing.result?.series[0];
  if (store.chosen('mixing').structure === 'none') {
    return html`<div class="removed">
      <span>As recorded.</span>
      ${link('Remove any trend and seasons', () => store.change('mixing', { structure: undefined }))}
    </div>`;
  }
  const editing = store.viewed(EDITING, false);
  const parts = series?.removedParts ?? [];
  return html`<div class="removed" role="group" aria-label="Removed from the series">
      <span>Removed:${series && parts.length === 0 ? ' nothing' : ''}</span>
      ${parts.map((part) => chip(store, part))}
      <button
        class="chip"
        title="Add or edit a part"
        aria-label="Add or edit a part"
        aria-expanded=${editing}
        @click=${() => store.setView(EDITING, !editing)}
      >
        ${editing ? '−' : '+'}
      </button>
      ${structureEdited(store) ? link('Reset', () => store.change('mixing', openStructure)) : nothing}
      ${parts.length ? link('As recorded', () => store.change('mixing', { structure: 'none' })) : nothing}
    </div>
    ${editing ? editors(store, series) : nothing}`;
}
