import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { mixlens, scratchFolder } from '../command-line';

const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
]
  .map((path) => readFileSync(path, 'utf8'))
  .join('\n');
const cwd = scratchFolder('docs');
cpSync('samples', join(cwd, 'samples'), { recursive: true });
afterAll(() => rmSync(cwd, { recursive: true }));

it.each(pages.match(/^mixlens .*/gm)!)('the example "%s" runs', (line) => {
  expect(mixlens(line.split(' ').slice(1), { cwd })).toMatchObject({ status: 0, stderr: '' });
});

it('the worked example shows what is printed', () => {
  const { stdout } = mixlens(['mixing', join('samples', 'prices.csv'), '--transform', 'log-return']);
  for (const line of /```text\n([^`]*)/.exec(pages)![1].split('\n')) expect(stdout).toContain(line);
});

it('every flag is in the manual', () => {
  const flags = ['mixing', 'fit'].flatMap((command) =>
    mixlens([command, '--help']).stdout.match(/(?<=^ {2})--[a-z-]+/gm)!,
  );
  expect(flags.filter((flag) => !pages.includes(`\`${flag}`))).toEqual([]);
});
