import { betaPlot, tracePlot } from '../reports/beta-plot';
import type { Fact, FitReport } from '../reports/fit';
import type { InspectReport } from '../reports/inspect';
import type { SeriesReport } from '../reports/mixing';
import type { Plot } from '../reports/plot';
import {
  assumptionsTable,
  blockFacts,
  coefficientsTable,
  columnsTable,
  comparisonTable,
  fileLine,
  seriesFacts,
  type TextTable,
} from '../reports/tables';
import { Markup, markup } from './markup';
import { plotSvg } from './svg';

const STYLE =
  new Markup(`body{font:15px/1.5 system-ui,sans-serif;color:#222;background:#fff;max-width:46em;margin:2em auto;padding:0 1em}
table{border-collapse:collapse;margin:1em 0}td,th{border-bottom:1px solid #ddd;padding:.25em 1em .25em 0;text-align:left;vertical-align:top}
figure{margin:1.5em 0}.lead{font-size:1.15em}.legend{font-size:.8em;margin:0}.legend span{white-space:nowrap;margin-right:1em}`);

function table({ header, rows }: TextTable): Markup | false {
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`);
  return (
    rows.length > 0 &&
    markup`<table><tr>${header.map((cell) => markup`<th>${cell}</th>`)}</tr>${body}</table>`
  );
}

const facts = (list: Fact[]): Markup | false =>
  table({
    header: ['Figure', 'Value', 'Meaning'],
    rows: list.map(({ label, value, meaning }) => [label, value, meaning]),
  });
const paragraphs = (texts: string[]): Markup[] => texts.map((text) => markup`<p>${text}</p>`);
const figure = (plot: Plot): Markup =>
  markup`<figure><figcaption><b>${plot.title}.</b> ${plot.sentence}</figcaption>${plotSvg(plot)}</figure>`;

function seriesSection(series: SeriesReport): Markup {
  const { column, transforms, verdict, summary, findings, basis, histogram, beta } = series;
  return markup`<h2>${[column, ...transforms].join(', ')}: ${verdict}</h2><p class="lead">${summary}</p>${paragraphs(findings)}
${facts([...blockFacts(series), ...seriesFacts(series)])}${beta.length > 0 && figure(betaPlot(series))}${figure(tracePlot(series))}
${paragraphs(histogram ? [basis, histogram.bound.sentence] : [basis])}`;
}

function fitSection(fit: FitReport): Markup {
  return markup`<h2>Fit of ${fit.target}</h2><p class="lead">${fit.summary}</p>${paragraphs(fit.findings)}
${table(comparisonTable(fit))}${facts(fit.facts)}${table(coefficientsTable(fit))}${fit.plots.map(figure)}${table(assumptionsTable(fit))}
${fit.theory.map((section) => markup`<h3>${section.title}</h3><p>${section.sentence}</p>${section.table && table(section.table)}`)}`;
}

/** One page with no script and no outside resource. */
export function reportHtml(
  names: string[],
  inspect: InspectReport,
  results: { series?: SeriesReport[]; fit?: FitReport },
): string {
  const title = names.join(', ');
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title} · MixLens</title><style>${STYLE}</style></head><body><main>
<h1>${title}</h1><p>${fileLine(inspect)}</p>
${results.series?.map(seriesSection)}${results.fit && fitSection(results.fit)}
<h2>How the file was read</h2>${paragraphs(inspect.notes.map(({ message }) => message))}${table(columnsTable(inspect))}
</main></body></html>
`.text;
}
