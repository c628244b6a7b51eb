// Starts the command line from V8's code cache, which saves compiling it: about a fifth of a short run. The build
// writes the cache. Another version of Node rejects it, and then compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'cli-main.js');
export const cacheFile = join(__dirname, 'cli-main.cache');

export const script = new Script(`(function (require, __dirname) {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});
script.runInThisContext()(require, __dirname);
