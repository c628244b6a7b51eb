import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licences of the packages that these bundled files come from. Packages with the same text share one entry. */
export function noticesFor(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const byText = new Map();
  for (const folder of [...folders].sort()) {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    const readme = () =>
      /#+ *licen[cs]e[^]*/i.exec(readFileSync(join(folder, 'README.md'), 'utf8'))?.[0] ?? license;
    const text =
      texts.map((file) => readFileSync(join(folder, file), 'utf8').trim()).join('\n\n') || readme();
    byText.set(text, [...(byText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const entries = [...byText].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`);
  return ['MixLens bundles the following packages.\n', ...entries].join(`\n${'='.repeat(80)}\n\n`);
}
