// npm run menus: writes the data files' endings into the manifest's menus, which cannot import them.
import { readFileSync, writeFileSync } from 'node:fs';
import { DATA_FILE_NAME } from '../server/contract/data-files';

const pattern = JSON.stringify(String(DATA_FILE_NAME)).slice(1, -1);
const manifest = readFileSync('package.json', 'utf8');
writeFileSync(
  'package.json',
  manifest.replace(/(?<=resourceFilename =~ )\/.*?\/i(?=[ "])/g, () => pattern),
);
