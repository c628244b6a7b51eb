import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { scratchFolder } from '../../command-line';
import { Uri } from './fake-vscode';
import { rows } from './rows';

export const folder = scratchFolder('panel');
afterAll(() => rmSync(folder, { recursive: true }));

export const at = (name: string) => Uri.file(join(folder, name));

export function file(name: string, text: string | Buffer = rows('a,b')) {
  writeFileSync(at(name).fsPath, text);
  return at(name);
}

/** Two series of 100 rows, one after the other. */
export const stacked = `symbol,price\n${['IBM', 'AAPL']
  .flatMap((name, k) =>
    rows('x', 100, k)
      .split('\n')
      .slice(1, -1)
      .map((x) => `${name},${x}`),
  )
  .join('\n')}\n`;
