import '@vscode-elements/elements/dist/vscode-progress-ring/index.js';
import { html, nothing, type TemplateResult } from 'lit';
import type { PanelJob, PanelResults, Progress } from '../../server/contract/protocol';
import type { Note, Problem } from '../../server/contract/reports/notes';
import { tabOf } from '../../server/contract/tabs';
import type { Store } from '../store';
import { button, link } from './controls';

/** The way to a note's line, and the other readings that it offers. */
export function noteActions(
  store: Store,
  { line, file, choices = [] }: Note,
  as: typeof link,
): TemplateResult[] {
  return [
    ...choices.map(({ label, options }) => as(label, () => store.change('reading', options))),
    ...(line ? [as(`Go to line ${line}`, () => store.send({ type: 'reveal', line, file }))] : []),
  ];
}

export function problemView(store: Store, problem: Problem): TemplateResult {
  const group = store.jobs.inspect.problem ? 'reading' : tabOf(store.choices.tab).analysis;
  const chosen = Object.keys(store.choices[group]).length > 0;
  const reset = (): void => store.choose({ [group]: {} });
  return html`<div class="problem" role="alert">
    <p>${problem.message}</p>
    <div class="actions">
      ${noteActions(store, problem, button)} ${button('Try again', () => store.send({ type: 'retry' }))}
      ${chosen ? button('Reset my choices', reset) : nothing}
    </div>
  </div>`;
}

function progressView(store: Store, { message, fraction }: Progress): TemplateResult {
  return html`<div class="working" role="status">
    <vscode-progress-ring aria-label="Working"></vscode-progress-ring>
    <span>${message}…${fraction === undefined ? '' : ` ${Math.round(100 * fraction)}%`}</span>
    ${link('Cancel', () => store.send({ type: 'cancel' }))}
  </div>`;
}

/** A job's result, dimmed while a newer one is on its way; or its progress; or why it has none. */
export function jobView<J extends PanelJob>(
  store: Store,
  job: J,
  view: (result: PanelResults[J]) => unknown,
): TemplateResult {
  const { result, progress, problem } = store.jobs[job];
  if (problem) return problemView(store, problem);
  const stale = progress && job !== 'overview';
  return html`${progress || !result ? progressView(store, progress ?? { message: 'Starting' }) : nothing}
    <div class=${stale ? 'result stale' : 'result'} aria-busy=${Boolean(progress)}>
      ${result ? view(result as PanelResults[J]) : nothing}
    </div>`;
}
