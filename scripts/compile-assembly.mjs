// Compiles each server/statistics/numerics/assembly/NAME.ts to server/statistics/numerics/compiled/NAME.ts, which holds the
// WebAssembly as base64, so that the bundler, the tests and the type checker all import it the same way.
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const sources = join('server', 'statistics', 'numerics', 'assembly');
const targets = join('server', 'statistics', 'numerics', 'compiled');
const flags = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--use', 'abort='];

mkdirSync(targets, { recursive: true });
for (const name of existsSync(sources) ? readdirSync(sources) : []) {
  const [source, target] = [join(sources, name), join(targets, name)];
  if (!name.endsWith('.ts')) continue;
  if (existsSync(target) && statSync(target).mtimeMs > statSync(source).mtimeMs) continue;
  const { main } = await import('assemblyscript/asc');
  const { error } = await main([source, '--outFile', 'module.wasm', ...flags], {
    stderr: process.stderr,
    writeFile: (_, bytes) =>
      writeFileSync(target, `export default '${Buffer.from(bytes).toString('base64')}';\n`),
  });
  if (error) throw error;
}
