import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { noticesFor } from './notices.mjs';

const shared = {
  bundle: true,
  minify: true,
  outdir: 'dist',
  logLevel: 'warning',
  metafile: true,
  legalComments: 'none',
};
const node = { ...shared, platform: 'node', target: 'node20', mainFields: ['module', 'main'] };
const library = {
  ...node,
  platform: 'neutral',
  // Student's t brings in `debug`, whose main entry needs Node.
  mainFields: ['browser', ...node.mainFields],
  entryPoints: { library: 'server/statistics/index.ts' },
};

const bundles = [
  {
    ...node,
    entryPoints: { extension: 'extension/main.ts', 'language-client': 'extension/language-client.ts' },
    external: ['vscode', './language-client.js'],
    supported: { 'dynamic-import': false },
  },
  {
    ...node,
    entryPoints: {
      server: 'server/lsp/main.ts',
      worker: 'server/lsp/worker.ts',
    },
  },
  { ...node, entryPoints: { cli: 'server/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } },
  { ...library, format: 'esm', outExtension: { '.js': '.mjs' } },
  { ...library, format: 'cjs', outExtension: { '.js': '.cjs' } },
  { ...shared, entryPoints: { webview: 'webview/main.ts' }, target: 'es2023' },
];

const results = await Promise.all(bundles.map((options) => build(options)));
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync(join('dist', 'THIRD-PARTY-NOTICES.txt'), noticesFor(inputs));
