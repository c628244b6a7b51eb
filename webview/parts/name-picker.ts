import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { formatCount } from '../../server/contract/reports/wording';
import './name-picker.css';

const FILTER_FROM = 10;
/** A file may have 20,000 columns. The filter reaches those that are not listed. */
const MOST_LISTED = 300;
/** In pixels, between the list and the panel's edges. */
const MARGIN = 8;

/** Picks one or several from a long list of names. Sends `pick` with the chosen places in the list. */
class NamePicker extends LitElement {
  static override properties = {
    label: {},
    multiple: { type: Boolean },
    names: { attribute: false },
    chosen: { attribute: false },
    open: { state: true },
    filter: { state: true },
  };
  declare label: string;
  declare multiple: boolean;
  declare names: string[];
  declare chosen: number[];
  declare private open: boolean;
  declare private filter: string;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  private get list(): HTMLElement {
    return this.querySelector('[popover]')!;
  }

  protected override firstUpdated(): void {
    this.querySelector('button')!.popoverTargetElement = this.list;
  }

  /** Opens towards the side with more room, and never past an edge of the panel. */
  private place(): void {
    const { top, bottom, left } = this.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const below = clientHeight - bottom >= top;
    const width = Math.min(Math.max(300, this.offsetWidth), clientWidth - 2 * MARGIN);
    Object.assign(this.list.style, {
      top: below ? `${bottom + 2}px` : 'auto',
      bottom: below ? 'auto' : `${clientHeight - top + 2}px`,
      left: `${Math.min(left, clientWidth - width - MARGIN)}px`,
      width: `${width}px`,
      maxHeight: `${(below ? clientHeight - bottom : top) - MARGIN}px`,
    });
  }

  private async toggled({ newState }: ToggleEvent): Promise<void> {
    this.open = newState === 'open';
    this.filter = '';
    if (!this.open) return;
    this.place();
    await this.updateComplete;
    this.list.querySelector<HTMLElement>('input, button')?.focus({ preventScroll: true });
  }

  private pick(places: number[]): void {
    if (!this.multiple) this.list.hidePopover();
    this.dispatchEvent(new CustomEvent('pick', { detail: [...new Set(places)].sort((a, b) => a - b) }));
  }

  private filterTyped({ target }: Event): void {
    this.filter = (target as HTMLInputElement).value;
  }

  private pickFirstOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    // Closing gives the focus back to the button, which the same key would press.
    event.preventDefault();
    this.querySelector<HTMLElement>('.entry')?.click();
  }

  private entry(place: number): TemplateResult {
    const name = this.names[place];
    const checked = this.chosen.includes(place);
    if (!this.multiple)
      return html`<button class="plain entry" aria-current=${checked} @click=${() => this.pick([place])}>
        ${name}
      </button>`;
    const toggle = (): void =>
      this.pick(checked ? this.chosen.filter((each) => each !== place) : [...this.chosen, place]);
    return html`<label class="entry"
      ><input type="checkbox" .checked=${live(checked)} @change=${toggle} />${name}</label
    >`;
  }

  private entries(): TemplateResult {
    const wanted = this.filter.toLowerCase();
    const matches = this.names.flatMap((name, place) => (name.toLowerCase().includes(wanted) ? place : []));
    const filter = html`<input
      type="text"
      aria-label=${`Filter ${this.label}`}
      placeholder="Filter"
      @input=${this.filterTyped}
      @keydown=${this.pickFirstOnEnter}
    />`;
    const shortcuts = html`<button class="link" @click=${() => this.pick([...this.chosen, ...matches])}>
        All
      </button>
      <button class="link" @click=${() => this.pick([])}>None</button>`;
    const unlisted = matches.length - MOST_LISTED;
    return html`<div class="finder">
        ${this.names.length >= FILTER_FROM ? filter : nothing} ${this.multiple ? shortcuts : nothing}
      </div>
      <div class="entries">
        ${repeat(
          matches.slice(0, MOST_LISTED),
          (place) => place,
          (place) => this.entry(place),
        )}
        ${unlisted > 0 ? html`<p class="quiet">Filter to reach ${formatCount(unlisted)} more.</p>` : nothing}
        ${matches.length === 0 ? html`<p class="quiet">Nothing matches.</p>` : nothing}
      </div>`;
  }

  protected override render(): TemplateResult {
    const chosen = this.chosen.map((place) => this.names[place]);
    const face = chosen.length > 1 ? `${chosen.length} of ${this.names.length}` : (chosen[0] ?? 'none');
    return html`<button class="face" aria-label=${`${this.label}: ${face}`} title=${chosen.join(', ')}>
        ${face}
      </button>
      <div popover role="group" aria-label=${this.label} @beforetoggle=${this.toggled}>
        ${this.open ? this.entries() : nothing}
      </div>`;
  }
}

customElements.define('name-picker', NamePicker);
