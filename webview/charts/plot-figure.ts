import { Chart } from 'chart.js';
import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import type { Plot } from '../../server/contract/reports/plot';
import { plotTable } from '../../server/contract/reports/plot-axes';
import { listed } from '../../server/contract/reports/wording';
import { store } from '../panel-store';
import { link } from '../parts/controls';
import { textTable } from '../parts/layout';
import { currentColumn } from '../parts/subject-controls';
import { configurationFor, type PlotView } from './configuration';
import { pngOf } from './png';
import { currentTheme, watchTheme } from './theme';

/** A chart is drawn once it is this near to being seen, so that the first need not wait for all the others. */
const DRAWN_WITHIN = '100px';

interface FigureView extends PlotView {
  asTable?: boolean;
  question?: string;
}

/** What a chart is of, for a picture that is seen without the panel. */
function subject(): string {
  const { tab, reading, mixing } = store.choices;
  const columns = mixing.columns ?? [currentColumn(store)];
  return [listed(store.context!.names, 2), reading.only, tab !== 'columns' && listed(columns, 3)]
    .filter(Boolean)
    .join(' · ');
}

/** A chart with its sentence, zoom, table and PNG, which outlive it in the store. Sends `point` with the x under the cursor. */
export class PlotFigure extends LitElement {
  static override properties = {
    plot: {
      attribute: false,
      hasChanged: (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b),
    },
    tools: { attribute: false },
  };
  declare plot: Plot;
  /** More controls for the figure's own row of them. */
  declare tools: unknown;
  private chart?: Chart;
  /** The view that the chart shows. Undefined while it is out of date. */
  private drawnView?: string;
  private nearViewport = false;
  private stopWatching?: () => void;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const viewport = new IntersectionObserver(
      (changes) => {
        this.nearViewport = changes.at(-1)!.isIntersecting;
        this.drawIfDue();
      },
      { root: document, rootMargin: DRAWN_WITHIN },
    );
    viewport.observe(this);
    const stopWatchingTheme = watchTheme(() => {
      this.drawnView = undefined;
      this.drawIfDue();
    });
    this.stopWatching = () => {
      viewport.disconnect();
      stopWatchingTheme();
    };
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stopWatching?.();
    this.chart?.destroy();
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('plot')) this.drawnView = undefined;
    this.drawIfDue();
  }

  private get key(): string {
    return `chart ${store.choices.tab} ${this.plot.id}`;
  }

  /** A zoom lapses with the question that it was made for. */
  private get view(): FigureView {
    const view = store.viewed<FigureView>(this.key, {});
    return view.question === store.question ? view : { ...view, zoom: undefined };
  }

  private get chartView(): string {
    const { zoom, hidden } = this.view;
    return JSON.stringify([zoom, hidden]);
  }

  private changeView(change: FigureView): void {
    store.setView(this.key, { ...this.view, ...change, question: store.question });
    this.requestUpdate();
  }

  private drawIfDue(): void {
    if (!this.isConnected || !this.nearViewport || this.drawnView === this.chartView) return;
    this.chart?.destroy();
    this.drawnView = this.chartView;
    const configuration = configurationFor(this.plot, this.view, currentTheme(), {
      changed: (change) => this.changeView(change),
      pointed: (x) => this.dispatchEvent(new CustomEvent('point', { detail: x })),
    });
    this.chart = new Chart(this.querySelector('canvas')!, configuration) as Chart;
  }

  savePng(): void {
    store.send({
      type: 'savePng',
      name: this.plot.id,
      base64: pngOf(this.plot, this.view, subject()),
    });
  }

  /** Halves the range of x, keeping its start, where the short lags are. */
  private zoomIn(): void {
    const { left, right } = this.chart!.chartArea;
    const { x } = this.chart!.scales;
    this.changeView({
      zoom: { ...this.view.zoom, x: { min: x.min, max: x.getValueForPixel((left + right) / 2)! } },
    });
  }

  protected override render(): TemplateResult {
    const { title, sentence } = this.plot;
    const { zoom, asTable } = this.view;
    return html`<figure>
      <figcaption>
        <h2>${title}</h2>
        <span class="tools" role="group" aria-label=${`${title}: tools`}>
          ${this.tools} ${link('Zoom', () => this.zoomIn())}
          ${zoom ? link('Reset', () => this.changeView({ zoom: undefined })) : nothing}
          ${link(asTable ? 'Hide table' : 'Table', () => this.changeView({ asTable: !asTable }))}
          ${link('PNG', () => this.savePng())}
        </span>
        <p class="quiet">${sentence}</p>
      </figcaption>
      <div class="chart"><canvas role="img" aria-label=${`${title}. ${sentence}`}></canvas></div>
      ${asTable ? textTable(`${title}: values`, plotTable(this.plot)) : nothing}
    </figure>`;
  }
}

customElements.define('plot-figure', PlotFigure);
