import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { analysisNames } from '../../server/contract/analyses';
import { mixlens, scratchFolder } from '../command-line';

const paths = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];
const pages = paths.map((path) => readFileSync(path, 'utf8')).join('\n');
const cwd = scratchFolder('docs');
cpSync('samples', join(cwd, 'samples'), { recursive: true });
afterAll(() => rmSync(cwd, { recursive: true }));

it.each(pages.match(/^mixlens .*/gm)!)('the example "%s" runs', (line) => {
  expect(mixlens(line.split(' ').slice(1), { cwd })).toMatchObject({ status: 0, stderr: '' });
});

it('the worked example shows what is printed', () => {
  const { stdout } = mixlens(['mixing', join('samples', 'prices.csv')]);
  for (const line of /```text\n([^`]*)/
    .exec(readFileSync(join('docs', 'results.md'), 'utf8'))![1]
    .split('\n'))
    expect(stdout).toContain(line);
});

it('every link leads to a page and a heading that exist', () => {
  const anchorsOf = (path: string) =>
    readFileSync(path, 'utf8')
      .match(/(?<=^#+ ).*/gm)!
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\p{L}\d -]/gu, '')
          .replaceAll(' ', '-'),
      );
  const dead = paths.flatMap((path) =>
    [...readFileSync(path, 'utf8').matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(path), file) : path;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : [`${path}: ${link}`];
    }),
  );
  expect(dead).toEqual([]);
});

it('every flag is in the manual', () => {
  const flags = analysisNames.flatMap((command) =>
    mixlens([command, '--help']).stdout.match(/(?<=^ {2})--[a-z-]+/gm)!,
  );
  expect(flags.filter((flag) => !pages.includes(`\`${flag}`))).toEqual([]);
});
