// The Mocha suite runs in code-server where that is on PATH, and otherwise in a desktop VS Code.
// The Playwright tests need code-server. Arguments: "api" or "ui" for one part, and a pattern of test titles.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import Mocha from 'mocha';
import { scratchFolder } from '../command-line';
import { onPath, startWorkbench } from './workbench';

const [part, titles] = process.argv.slice(2);
const EDITOR_CHATTER = /^(?:Resolv|Creating a socket|Ignoring fetching|Updating additional|\[)/;
const suite = resolve('.cache', 'editor-suite', 'index.cjs');

async function suiteInCodeServer(folder: string) {
  const workbench = await startWorkbench({ install: false });
  try {
    const { page, host } = workbench;
    let finish = (code: number): unknown => code;
    const exitCode = new Promise<number>((resolve, reject) => {
      finish = resolve;
      setTimeout(() => reject(new Error('The suite did not finish in 15 minutes.')), 900_000).unref();
    });
    await page.exposeFunction('codeAutomationExit', finish);
    await page.exposeFunction(
      'codeAutomationLog',
      (_: string, parts: unknown[]) => EDITOR_CHATTER.test(String(parts[0])) || console.log(...parts),
    );
    const remote = (path: string) => `vscode-remote://${host}${path}`;
    const payload = [
      ['extensionDevelopmentPath', remote(resolve('.'))],
      ['extensionTestsPath', remote(suite)],
    ];
    await workbench.open(folder, `&payload=${encodeURIComponent(JSON.stringify(payload))}`);
    if (await exitCode) throw new Error('The suite failed.');
  } finally {
    await workbench.stop();
  }
}

async function apiTests() {
  await build({
    entryPoints: [join('test', 'editor', 'suite', 'index.ts')],
    outfile: suite,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
  });
  const folder = scratchFolder('suite');
  try {
    if (onPath('code-server')) await suiteInCodeServer(folder);
    else
      await runTests({
        extensionDevelopmentPath: resolve('.'),
        extensionTestsPath: suite,
        launchArgs: [folder, '--disable-extensions'],
      });
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function uiTests() {
  if (!onPath('code-server'))
    return console.log('The Playwright tests were skipped: code-server is not on PATH.');
  // The workbench can take the focus, or close a menu, in the middle of a gesture.
  const mocha = new Mocha({ retries: 1, timeout: 360_000, grep: titles, forbidOnly: true });
  mocha.suite.emit('pre-require', globalThis, 'ui', mocha);
  await import('./ui/answers');
  await import('./ui/choices');
  await import('./ui/surroundings');
  if (await new Promise((resolve) => mocha.run(resolve))) throw new Error('The Playwright tests failed.');
}

async function main() {
  if (part !== 'ui') await apiTests();
  if (part !== 'api') await uiTests();
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
