// Compiles each server/statistics/numerics/assembly/NAME.ts to server/statistics/numerics/compiled/NAME.ts, which holds the
// WebAssembly as base64, so that the bundler, the tests and the type checker all import it the same way.
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const sources = join('server', 'statistics', 'numerics', 'assembly');
const targets = join('server', 'statistics', 'numerics', 'compiled');
const flags = [
  '-O3',
  '--noAssert',
  '--runtime',
  'stub',
  '--enable',
  'simd',
  '--use',
  'abort=',
  '--importMemory',
  // That vectors cannot be passed to JavaScript. Only the parts of a module pass them, to each other.
  '--disableWarning',
  '112',
];
/** The modules share a memory, in whose first pages each has one for its constants. See webassembly.ts. */
const PAGE = 65_536;

mkdirSync(targets, { recursive: true });
const names = readdirSync(sources)
  .filter((name) => name.endsWith('.ts'))
  .sort();
const changed = (path) => statSync(path).mtimeMs;
// A new module moves the others' pages, and changes the folder.
const layoutChanged = Math.max(changed(sources), changed(new URL(import.meta.url)));
for (const [page, name] of names.entries()) {
  const [source, target] = [join(sources, name), join(targets, name)];
  // A module may keep its parts in a folder of its name.
  const folder = source.replace(/\.ts$/, '');
  const parts = existsSync(folder) ? readdirSync(folder).map((part) => join(folder, part)) : [];
  const latest = Math.max(layoutChanged, ...[source, ...parts].map(changed));
  if (existsSync(target) && changed(target) > latest) continue;
  const base = String(page * PAGE + 1024);
  const { main } = await import('assemblyscript/asc');
  const { error } = await main([source, '--outFile', 'module.wasm', '--memoryBase', base, ...flags], {
    stderr: process.stderr,
    writeFile: (_, bytes) =>
      writeFileSync(target, `export default '${Buffer.from(bytes).toString('base64')}';\n`),
  });
  if (error) throw error;
}
