// Runs the command line with these arguments, and keeps the code that V8 compiled for that.
import { writeFileSync } from 'node:fs';
import launcher from '../dist/cli.js';

process.on('exit', () => writeFileSync(launcher.cacheFile, launcher.script.createCachedData()));
