import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import manifest from '../../../package.json';
import { DATA_FILE_NAME } from '../../../server/contract/data-files';
import type { OptionDefinitions } from '../../../server/contract/options/definition';
import { mixingOptions } from '../../../server/contract/options/mixing';
import { tabIds, tabOf } from '../../../server/contract/tabs';

it('the settings in package.json follow the option definitions', () => {
  const { 'mixlens.hover.enabled': hover, ...settings } = manifest.contributes.configuration.properties;
  const defined = Object.entries(mixingOptions as OptionDefinitions).filter(([, { setting }]) => setting);
  expect(hover.default).toBe(true);
  expect(settings).toEqual(
    Object.fromEntries(
      defined.map(([key, option]) => [
        `mixlens.${key}`,
        {
          description: option.description,
          default: option.default,
          scope: 'resource',
          ...('min' in option
            ? { type: option.type, minimum: option.min, maximum: option.max }
            : { type: 'string', enum: 'choices' in option && option.choices }),
        },
      ]),
    ),
  );
});

it('the menus in package.json are offered for the data files', () => {
  const conditions = Object.values(manifest.contributes.menus).flatMap((items) =>
    items.map(({ when }) => when),
  );
  expect(conditions.filter((when) => !when.includes(`resourceFilename =~ ${DATA_FILE_NAME}`))).toEqual([]);
});

it("each tab's command is in package.json", () => {
  const listed = manifest.contributes.commands.map(({ command }) => command);
  expect(listed).toEqual(expect.arrayContaining(tabIds.flatMap((tab) => tabOf(tab).command ?? [])));
});

it('every link and picture in the manual leads to a page that is packed with it', () => {
  const packed = [
    'README.md',
    'CHANGELOG.md',
    ...readdirSync('docs', { recursive: true }).map((path) => join('docs', String(path))),
  ];
  const targets = packed
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [
        ...readFileSync(page, 'utf8')
          .replace(/```[^]*?```|`[^`]*`/g, '')
          .matchAll(/\]\((?!https:|#)([^)#]+)/g),
      ].map(([, link]) => join(dirname(page), link)),
    );
  expect(targets).not.toEqual([]);
  expect(targets.filter((target) => !packed.includes(target))).toEqual([]);
});
