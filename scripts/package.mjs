import { createVSIX } from '@vscode/vsce';

await import('./compile-assembly.mjs');
await import('./bundle.mjs');
await createVSIX({
  packagePath: 'mixlens.vsix',
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
console.log(
  '\nTo install it, run "code --install-extension mixlens.vsix", or "Extensions: Install from VSIX…" in the palette.',
);
