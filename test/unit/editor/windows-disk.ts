// A disk as Windows has it, kept in a scratch folder: drives and shares, backslashes, no letter case, and locks.
import type * as FileSystem from 'node:fs';

export const locked = new Set<string>();

const WINDOWS_PATH = /^(?:[a-z]:\\|\\\\)/i;

/** `node:fs` with every Windows path led into `root`. Any other path is a fault of the code under test. */
export function windowsDisk(real: typeof FileSystem, root: string) {
  function placeOf(path: unknown) {
    if (typeof path !== 'string') return path;
    if (!WINDOWS_PATH.test(path)) throw new Error(`${path} is no Windows path.`);
    return `${root}/${path.toLowerCase().replace(':', '').replaceAll('\\', '/')}`;
  }
  const names = [
    'accessSync',
    'existsSync',
    'lstatSync',
    'mkdirSync',
    'openSync',
    'readdirSync',
    'readFileSync',
    'rmSync',
    'statSync',
    'unwatchFile',
    'watchFile',
    'writeFileSync',
  ] as const;
  const led = names.map((name) => [
    name,
    (path: unknown, ...rest: unknown[]) => Reflect.apply(real[name], real, [placeOf(path), ...rest]),
  ]);
  return {
    ...real,
    ...Object.fromEntries(led),
    realpathSync: (path: string) => real.statSync(placeOf(path) as string) && path,
    renameSync(from: string, to: string) {
      if (locked.has(to.toLowerCase()))
        throw Object.assign(new Error('busy'), { code: 'EBUSY', syscall: 'rename' });
      real.renameSync(placeOf(from) as string, placeOf(to) as string);
    },
  };
}
