// Starts code-server with a throw-away profile, and opens it in Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';

import { delimiter, dirname, join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { scratchFolder } from '../command-line';

export function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.editorLargeFileConfirmation': 4096,
  'workbench.tips.enabled': false,
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'remote.autoForwardPorts': false,
};

const SERVER_FLAGS =
  '--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-workspace-trust --disable-getting-started-override --disable-proxy --ignore-last-opened';
const BROWSER_FLAGS = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export async function startWorkbench({ install = true, width = 1400, height = 900, scale = 1 } = {}) {
  const [program, browserPath] = [
    onPath('code-server'),
    onPath('chromium', 'chromium-browser', 'google-chrome'),
  ];
  if (!program || !browserPath) throw new Error('code-server and chromium must be on PATH.');
  const profile = scratchFolder('profile');
  const settingsFile = join(profile, 'data', 'User', 'settings.json');
  mkdirSync(dirname(settingsFile), { recursive: true });
  writeFileSync(settingsFile, JSON.stringify(SETTINGS));
  const flags = [
    '--config',
    join(profile, 'config.yaml'),
    '--user-data-dir',
    join(profile, 'data'),
    '--extensions-dir',
    join(profile, 'extensions'),
  ];
  // code-server brings its own Node, which only it should find first.
  const env = {
    ...process.env,
    EXTENSIONS_GALLERY: '{}',
    PATH: `${dirname(program)}${delimiter}${process.env.PATH}`,
  };
  if (install) execFileSync(program, [...flags, '--install-extension', resolve('mixlens.vsix')], { env });

  const server = spawn(program, [...flags, ...SERVER_FLAGS.split(' ')], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const kill = () =>
    server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, 'SIGKILL');
  process.once('exit', kill);
  const host = await new Promise<string>((found, failed) => {
    server.stdout.on('data', (data) => /http:\/\/(127[\d.:]+)/.exec(String(data))?.slice(1).forEach(found));
    server.once('exit', () => failed(new Error('code-server stopped before it listened.')));
  });
  const browser = await chromium.launch({ executablePath: browserPath, args: BROWSER_FLAGS });
  const context = await browser.newContext({
    viewport: { width, height },
    deviceScaleFactor: scale,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);

  return {
    page,
    host,
    pid: server.pid!,
    async open(folder: string, query = '') {
      await page.goto(`http://${host}/?folder=${encodeURIComponent(folder)}${query}`);
      await page.locator('.monaco-workbench').waitFor();
    },

    async stop() {
      await browser.close();
      if (kill()) await once(server, 'exit');
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export type Workbench = Awaited<ReturnType<typeof startWorkbench>>;
