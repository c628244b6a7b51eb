// Installs what is committed as a stranger would, outside the checkout, under a path with a space and non-Latin letters.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { listFiles, PackageManager } from '@vscode/vsce';
import { scratchFolder } from '../command-line';

const root = scratchFolder('install');
const home = join(root, 'мои 数据');
const clone = join(home, 'mixlens');
after(() => rmSync(root, { recursive: true, force: true }));

// The variables that npm sets for this script would point its children back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?:package|lifecycle|config_local_prefix)/i.test(name),
  ),
);
const npm = (cwd: string, ...args: string[]) =>
  execFileSync(process.execPath, [process.env.npm_execpath!, ...args], {
    cwd,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });

/** As a module of either kind, and under a strict type check with nothing else installed. */
function useLibrary(project: string, expected: number[]) {
  const node = (...args: string[]) =>
    execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
  const values = readFileSync(join(clone, 'samples', 'two-state.json'), 'utf8');
  const print = `console.log(JSON.stringify(mixing(${values}).beta));`;
  writeFileSync(join(project, 'use.mjs'), `import { mixing } from 'mixlens';\n${print}`);
  writeFileSync(join(project, 'use.cjs'), `const { mixing } = require('mixlens');\n${print}`);
  for (const script of ['use.mjs', 'use.cjs']) assert.deepEqual(JSON.parse(node(script)), expected);
  writeFileSync(
    join(project, 'typed.mts'),
    "import { mixing } from 'mixlens';\nexport const beta: number[] = mixing([1, 2]).beta;\n// @ts-expect-error\nmixing('text');",
  );
  node(
    resolve('node_modules', 'typescript', 'bin', 'tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    'typed.mts',
  );
}

function installAndRun(name: string, from: string) {
  const project = join(home, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  npm(project, 'install', from);
  const { series } = JSON.parse(
    npm(
      project,
      'exec',
      '--no',
      '--',
      'mixlens',
      'mixing',
      join(clone, 'samples', 'two-state.json'),
      '--json',
    ),
  );
  assert.ok(Math.abs(series[0].beta[0] - 2 / 9) < 0.02);
  useLibrary(project, series[0].beta);
}

test('"npm start" on a fresh clone analyses a sample and leaves a small .vsix', async () => {
  mkdirSync(home);
  execFileSync('git', ['clone', '--quiet', resolve('.'), clone]);
  assert.match(npm(clone, 'start'), /a weekly cycle .* What remains forgets its past[^]*--install-extension/);
  assert.ok(statSync(join(clone, 'mixlens.vsix')).size < 2e6);
  const packed = await listFiles({ cwd: clone, packageManager: PackageManager.None });
  assert.deepEqual(
    packed.filter(
      (file) => !/^(?:dist|media|samples)\/|^(?:package\.json|README\.md|CHANGELOG\.md|LICENSE)$/.test(file),
    ),
    [],
  );
});

test('the packed tarball gives a working command line and library', () => {
  const tarball = join(clone, npm(clone, 'pack').trim().split('\n').at(-1)!);
  assert.ok(existsSync(tarball));
  installAndRun('from tarball', tarball);
});

test('a git URL gives a working command line and library', () =>
  installAndRun('from git', `git+${pathToFileURL(resolve('.'))}`));
