import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createVSIX } from '@vscode/vsce';

await import('./compile-assembly.mjs');
await import('./bundle.mjs');

// "MixLens: Open the manual" previews this copy, in which the links and pictures work as in the repository.
rmSync('dist/manual', { recursive: true, force: true });
for (const path of ['README.md', 'CHANGELOG.md', 'docs'])
  cpSync(path, `dist/manual/${path}`, { recursive: true });

/** The extension's page can show no packed picture and follow no relative link. vsce refuses any that is left. */
function forExtensionPage(name) {
  const text = readFileSync(name, 'utf8')
    .replace(/^!\[[^\]]*\]\((?!https:)[^)]*\)\n+/gm, '')
    .replace(/\[([^\]]*)\]\((?!https:|#)[^)]*\)/g, '$1')
    .replace(
      /^## Manual\n/m,
      '$&\nRun **MixLens: Open the manual** from the command palette to read these pages.\n',
    );
  const path = `dist/page-${name}`;
  writeFileSync(path, text);
  return path;
}

await createVSIX({
  packagePath: 'mixlens.vsix',
  dependencies: false,
  allowMissingRepository: true,
  readmePath: forExtensionPage('README.md'),
  changelogPath: forExtensionPage('CHANGELOG.md'),
});
console.log(
  '\nTo install it, run "code --install-extension mixlens.vsix", or "Extensions: Install from VSIX…" in the palette.',
);
