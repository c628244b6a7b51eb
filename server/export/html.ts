import type { InspectReport } from '../contract/reports/inspect';
import { columnsTable, fileLine } from '../contract/reports/inspect-tables';
import type { Fact, Part, TextTable } from '../contract/reports/parts';
import type { Plot } from '../contract/reports/plot';
import type { Content } from './content';
import { Markup, markup } from './markup';
import { plotSvg } from './svg';

const STYLE =
  new Markup(`body{font:15px/1.5 system-ui,sans-serif;color:#222;background:#fff;max-width:46em;margin:2em auto;padding:0 1em}
table{border-collapse:collapse;margin:1em 0}td,th{border-bottom:1px solid #ddd;padding:.25em 1em .25em 0;text-align:left;vertical-align:top}
section{border-bottom:2px solid #ddd;padding-bottom:1em}pre{background:#f4f4f4;padding:.6em;white-space:pre-wrap;overflow-wrap:anywhere}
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

function partHtml(part: Part): Markup | false {
  switch (part.type) {
    case 'lead':
      return markup`<h2>${part.title}</h2><p class="lead">${part.summary}</p>${paragraphs(part.findings)}`;
    case 'text':
      return markup`${part.title && markup`<h3>${part.title}</h3>`}${paragraphs(part.sentences)}`;
    case 'facts':
      return facts(part.facts);
    case 'table':
      return table(part.table);
    case 'plot':
      return figure(part.plot);
    case 'choices':
      return false;
  }
}

interface Page {
  names: string[];
  /** One for each analysis, with the command line that reproduces it. */
  sections: { parts: Part[]; command: string }[];
  inspect: InspectReport;
  inspectCommand: string;
}

const commandHtml = (command: string): Markup => markup`<p>To reproduce this:</p><pre>${command}</pre>`;

/** One page with no script and no outside resource. */
function reportHtml({ names, sections, inspect, inspectCommand }: Page): string {
  const title = names.join(', ');
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title} · MixLens</title><style>${STYLE}</style></head><body><main>
<h1>${title}</h1><p>${fileLine(inspect)}</p>
${sections.map(({ parts, command }) => markup`<section>${parts.map(partHtml)}${commandHtml(command)}</section>`)}
<h2>How the file was read</h2>${paragraphs(inspect.notes.map(({ message }) => message))}${table(columnsTable(inspect))}${commandHtml(inspectCommand)}
</main></body></html>
`.text;
}

export function htmlContent(page: Page): Content {
  return {
    pieces: () => [reportHtml(page)],
    resembles: (start) => start.startsWith('<!doctype html>') && start.includes(' · MixLens</title>'),
  };
}
