import { html, nothing, type TemplateResult } from 'lit';
import type { Fact, TextTable } from '../../server/contract/reports/parts';
import type { Plot } from '../../server/contract/reports/plot';
import { plural } from '../../server/contract/reports/wording';
import { store as panelStore } from '../panel-store';
import type { Store } from '../store';
import './layout.css';

/** In characters: about three lines of a narrow panel, which leaves room for the numbers and a chart. */
const ROOM_FOR_FINDINGS = 170;

const findingList = (findings: string[]): unknown =>
  findings.length
    ? html`<ul class="findings">
        ${findings.map((finding) => html`<li>${finding}</li>`)}
      </ul>`
    : nothing;

/** The answer in a sentence. The first findings follow it, and the others are folded. */
export function lead(sentence: string, findings: string[] = [], badge: unknown = nothing): TemplateResult {
  const fitting = findings.filter((_, k) => findings.slice(0, k + 1).join('').length <= ROOM_FOR_FINDINGS);
  const shown = Math.max(1, fitting.length);
  const others = findings.slice(shown);
  const title = `${plural(others.length, 'more point')} to know`;
  return html`<p class="lead" aria-live="polite">${badge}${sentence}</p>
    ${findingList(findings.slice(0, shown))}
    ${others.length ? html`<div class="more">${folded(panelStore, title, () => findingList(others), 'findings')}</div>` : nothing}`;
}

export function badge(word: string): TemplateResult {
  return html`<span class="badge" data-word=${word}>${word.replace('-', ' ')}</span>`;
}

/** Lines may break between words, but not at the hyphen of 1.2e-7 or of a date. */
const unbroken = (text: string): unknown[] =>
  text.split(/(\S*\d\S*)/).map((piece, k) => (k % 2 ? html`<span class="unbroken">${piece}</span>` : piece));

/** "34 rows (34 hours)" is shown with its second half small. */
export function factTiles(facts: Fact[]): TemplateResult {
  const tile = ({ label, value, meaning }: Fact): TemplateResult => {
    const [main, aside] = value.split(/ (?=\()/);
    return html`<div title=${meaning}>
      <dt>${label}</dt>
      <dd>${unbroken(main)} ${aside ? html`<small>${aside}</small>` : nothing}</dd>
    </div>`;
  };
  return html`<dl class="facts">${facts.map(tile)}</dl>`;
}

export const figure = (plot: Plot): TemplateResult => html`<plot-figure .plot=${plot}></plot-figure>`;

/** Side by side where the panel is wide. */
export const figures = (plots: Plot[]): TemplateResult =>
  html`<div class="figures">${plots.map(figure)}</div>`;

export function scrolling(label: string, content: unknown): TemplateResult {
  return html`<div class="scrolling" role="region" aria-label=${label} tabindex="0">${content}</div>`;
}

/** In characters. Shorter cells stay on one line. */
const WRAP_FROM = 24;

export function textTable(label: string, { header, rows }: TextTable): TemplateResult {
  const body = rows.map(
    (row) =>
      html`<tr>
        ${row.map((cell) => (cell.length > WRAP_FROM ? html`<td class="long">${unbroken(cell)}</td>` : html`<td>${cell}</td>`))}
      </tr>`,
  );
  return scrolling(
    label,
    html`<table>
      <thead>
        <tr>
          ${header.map((cell) => html`<th scope="col">${cell}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${body}
      </tbody>
    </table>`,
  );
}

/** Its content is built only while it is open, and it stays as the user left it. */
export function folded(store: Store, title: string, content: () => unknown, name = title): TemplateResult {
  const open = store.viewed(`open ${name}`, false);
  const toggled = ({ target }: Event): void =>
    store.setView(`open ${name}`, (target as HTMLDetailsElement).open);
  return html`<details ?open=${open} @toggle=${toggled}>
    <summary>${title}</summary>
    ${open ? content() : nothing}
  </details>`;
}
