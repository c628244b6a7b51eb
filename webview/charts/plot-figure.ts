import { Chart } from 'chart.js';
import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import type { Plot } from '../../server/contract/reports/plot';
import { plotTable } from '../../server/contract/reports/plot-axes';
import { link } from '../parts/controls';
import { textTable } from '../parts/layout';
import { configurationFor } from './configuration';
import { currentTheme, watchTheme } from './theme';

/** A chart with its sentence, zoom, table and PNG. Sends `save-png`, and `point` with the x under the cursor. */
export class PlotFigure extends LitElement {
  static override properties = {
    plot: {
      attribute: false,
      hasChanged: (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b),
    },
    tools: { attribute: false },
    asTable: { state: true },
    zoomed: { state: true },
  };
  declare plot: Plot;
  /** More controls for the figure's own row of them. */
  declare tools: unknown;
  declare private asTable: boolean;
  declare private zoomed: boolean;
  private chart?: Chart;
  private stopWatching?: () => void;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.stopWatching = watchTheme(() => this.draw());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stopWatching?.();
    this.chart?.destroy();
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('plot') && this.isConnected) this.draw();
  }

  private draw(): void {
    this.chart?.destroy();
    this.zoomed = false;
    const configuration = configurationFor(this.plot, currentTheme(), {
      zoomed: () => (this.zoomed = this.chart!.isZoomedOrPanned()),
      pointed: (x) => this.dispatchEvent(new CustomEvent('point', { detail: x })),
    });
    this.chart = new Chart(this.querySelector('canvas')!, configuration) as Chart;
  }

  /** On the editor's background, since the chart's own is transparent. */
  png(): string {
    const { canvas } = this.chart!;
    const copy = Object.assign(document.createElement('canvas'), {
      width: canvas.width,
      height: canvas.height,
    });
    const context = copy.getContext('2d')!;
    context.fillStyle = currentTheme().background;
    context.fillRect(0, 0, copy.width, copy.height);
    context.drawImage(canvas, 0, 0);
    return copy.toDataURL().split(',')[1];
  }

  /** Halves the range of x, keeping its start, where the short lags are. */
  private zoomIn(): void {
    const { left, right } = this.chart!.chartArea;
    const { x } = this.chart!.scales;
    this.chart!.zoomScale('x', { min: x.min, max: x.getValueForPixel((left + right) / 2)! }, 'none');
    this.zoomed = true;
  }

  protected override render(): TemplateResult {
    const { title, sentence } = this.plot;
    return html`<figure>
      <figcaption>
        <h2>${title}</h2>
        <span class="tools" role="group" aria-label=${`${title}: tools`}>
          ${this.tools} ${link('Zoom', () => this.zoomIn())}
          ${this.zoomed ? link('Reset', () => this.chart!.resetZoom('none')) : nothing}
          ${link(this.asTable ? 'Hide table' : 'Table', () => (this.asTable = !this.asTable))}
          ${link('PNG', () => this.dispatchEvent(new Event('save-png', { bubbles: true })))}
        </span>
        <p class="quiet">${sentence}</p>
      </figcaption>
      <div class="chart"><canvas role="img" aria-label=${`${title}. ${sentence}`}></canvas></div>
      ${this.asTable ? textTable(`${title}: values`, plotTable(this.plot)) : nothing}
    </figure>`;
  }
}

customElements.define('plot-figure', PlotFigure);
