import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { noticesFor } from './notices.mjs';

/** The binary formats' libraries. Each is a file of its own, which only a run that needs it loads. */
const ON_DEMAND = [
  'hyparquet',
  'hyparquet-compressors',
  'apache-arrow',
  'read-excel-file/universal',
  'fflate',
  'zstddec',
];
/** Globals that are replaced within one library. */
const REPLACED = {
  // It would fetch its own code from a data URL, for which Node takes 50 ms to load an HTTP client.
  zstddec: { fetch: 'undefined' },
  // It recurses and copies all rows every 7 ms, which overflows the stack on a long sheet. With a clock that stands
  // at 0, it doubles its pieces instead.
  'read-excel-file/universal': { 'Date.now': 'Number' },
};
const bundleOf = (name) => `formats/${name.split('/')[0]}`;
const onDemand = {
  name: 'on-demand',
  setup({ onResolve }) {
    onResolve({ filter: new RegExp(`^(${ON_DEMAND.join('|')})$`) }, ({ path }) => ({
      path: `./${bundleOf(path)}.js`,
      external: true,
    }));
  },
};

const shared = {
  bundle: true,
  minify: true,
  outdir: 'dist',
  logLevel: 'warning',
  metafile: true,
  legalComments: 'none',
};
const node = {
  ...shared,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  supported: { 'dynamic-import': false },
};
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
  },
  {
    ...node,
    entryPoints: {
      server: 'server/lsp/main.ts',
      worker: 'server/lsp/worker.ts',
      'cli-main': 'server/cli/main.ts',
    },
    plugins: [onDemand],
  },
  ...ON_DEMAND.map((name) => ({ ...node, entryPoints: { [bundleOf(name)]: name }, define: REPLACED[name] })),
  { ...node, entryPoints: { cli: 'server/cli/launcher.ts' }, banner: { js: '#!/usr/bin/env node' } },
  { ...library, format: 'esm', outExtension: { '.js': '.mjs' } },
  { ...library, format: 'cjs', outExtension: { '.js': '.cjs' } },
  { ...shared, entryPoints: { webview: 'webview/main.ts' }, target: 'es2023' },
];

// V8 would take a stale cache for new code of the same length.
rmSync(join('dist', 'cli-main.cache'), { force: true });
const results = await Promise.all(bundles.map((options) => build(options)));
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync(join('dist', 'THIRD-PARTY-NOTICES.txt'), noticesFor(inputs));
const usualRun = ['mixing', join('samples', 'load.csv')];
execFileSync(process.execPath, [join('scripts', 'write-code-cache.mjs'), ...usualRun], {
  stdio: ['ignore', 'ignore', 'inherit'],
});
