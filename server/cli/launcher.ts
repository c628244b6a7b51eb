// Starts the command line from V8's code cache, which saves compiling it: about a fifth of a short run. The build
// writes the cache. Another version of Node rejects it, and then compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

// Node 20 has no middle tier of compiler, and spends 40% of a run on optimising code that is soon done with. So it is
// asked to optimise later and less. Other versions name these flags differently, and keep their own settings.
if (process.versions.node.startsWith('20.'))
  setFlagsFromString(
    '--interrupt-budget=400000 --max-inlined-bytecode-size-cumulative=200 --no-turbo-loop-peeling',
  );

const filename = join(__dirname, 'cli-main.js');
export const cacheFile = join(__dirname, 'cli-main.cache');

export const script = new Script(`(function (require, __dirname) {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});
script.runInThisContext()(require, __dirname);
