import { html, nothing, type TemplateResult } from 'lit';
import { type PanelChoices, withChange } from '../../server/contract/choices';
import type { JobState, PanelResults, Progress } from '../../server/contract/protocol';
import type { Note, Problem } from '../../server/contract/reports/notes';
import type { PanelJob } from '../../server/contract/tabs';
import type { Undo } from '../../server/contract/undo';
import type { Store } from '../store';
import { button, link } from './controls';
import './job-view.css';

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

function undoButton(store: Store, { label, changes }: Undo): TemplateResult {
  const undone = (choices: PanelChoices, { group, key, value }: Undo['changes'][number]): PanelChoices =>
    withChange(choices, group, { [key]: value ?? undefined });
  return button(label, () => store.choose(changes.reduce(undone, store.choices)));
}

/** Chains that cannot be read together can be taken apart again. */
function chainButton(store: Store, { file }: Problem): unknown {
  const { names } = store.context!;
  if (names.length < 2) return nothing;
  const keep = (files: number[]) => () => store.send({ type: 'keepFiles', files });
  return file === undefined
    ? button(`Use only ${names[0]}`, keep([0]))
    : button(`Remove ${names[file]}`, keep([...names.keys()].filter((each) => each !== file)));
}

export function problemView(store: Store, { problem, undos = [] }: JobState): TemplateResult {
  const unreadable = problem === store.jobs.inspect.problem;
  return html`<div class="problem" role="alert">
    <p>${problem!.message}</p>
    <div class="actions">
      ${undos.map((undo) => undoButton(store, undo))} ${noteActions(store, problem!, button)}
      ${unreadable ? chainButton(store, problem!) : nothing}
      ${button('Try again', () => store.send({ type: 'retry' }))}
      ${unreadable && store.choices.tab !== 'data' ? link('Change how it is read', () => store.choose({ tab: 'data' })) : nothing}
    </div>
  </div>`;
}

function stoppedView(store: Store, hasResult: boolean): TemplateResult {
  return html`<p class="banner" role="alert">
    The analysis was cancelled.${hasResult ? ' Below is the last answer.' : ''}
    ${link('Run again', () => store.send({ type: 'retry' }))}
  </p>`;
}

function progressView(store: Store, { message, fraction }: Progress): TemplateResult {
  return html`<div class="working" role="status">
    <i class="spinner"></i>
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
  const { result, progress, problem, stopped } = store.jobs[job];
  if (problem) return problemView(store, store.jobs[job]);
  // The overview's rows are new as they come.
  const stale = progress && job !== 'overview';
  const waiting = progress || !result ? progressView(store, progress ?? { message: 'Starting' }) : nothing;
  return html`${stopped ? stoppedView(store, Boolean(result)) : waiting}
    <div class=${stale ? 'result stale' : 'result'} aria-busy=${Boolean(progress)}>
      ${result ? view(result as PanelResults[J]) : nothing}
    </div>`;
}
