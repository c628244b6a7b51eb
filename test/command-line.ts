import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const CLI = resolve('dist', 'cli.js');

export const scratchFolder = (name: string) => realpathSync(mkdtempSync(join(tmpdir(), `mixlens-${name}-`)));

export function mixlens(args: string[], { env = {}, nodeFlags = [] as string[], cwd = '.' } = {}) {
  return spawnSync(process.execPath, [...nodeFlags, CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    timeout: 100_000,
    cwd,
    env: { ...process.env, ...env },
  });
}

export function reportOf(...args: string[]) {
  const { status, stdout, stderr } = mixlens([...args, '--json']);
  if (status !== 0) throw new Error(`mixlens ${args.join(' ')}: ${stderr}`);
  return JSON.parse(stdout);
}
