import { build } from 'esbuild';

const shared = { bundle: true, minify: true, outdir: 'dist', logLevel: 'warning' };
const node = { ...shared, platform: 'node', target: 'node20', mainFields: ['module', 'main'] };

const bundles = {
  extension: { ...node, entryPoints: { extension: 'extension/main.ts' }, external: ['vscode'] },
  server: { ...node, entryPoints: { server: 'server/lsp/main.ts', worker: 'server/lsp/worker.ts' } },
  cli: { ...node, entryPoints: { cli: 'server/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } },
  webview: { ...shared, entryPoints: { webview: 'webview/main.ts' }, target: 'es2023' },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(bundles);
await Promise.all(wanted.map((name) => build(bundles[name])));
