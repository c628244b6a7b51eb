// The library's types, as one file for each kind of module.
import { writeFileSync } from 'node:fs';
import { generateDtsBundle } from 'dts-bundle-generator';

const [types] = generateDtsBundle(
  [{ filePath: 'server/statistics/index.ts', output: { noBanner: true, exportReferencedTypes: false } }],
  { preferredConfigPath: 'tsconfig.json' },
);
for (const name of ['library.d.mts', 'library.d.cts']) writeFileSync(`dist/${name}`, types);
