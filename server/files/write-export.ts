import { randomUUID } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../contract/user-error';
import type { Content } from '../export/content';
import { explained } from './file-errors';

export interface Export {
  target: string;
  content: Content;
}

export interface Safeguards {
  /** Never written to, under whatever name or link. */
  dataFiles: string[];
  /** The user has agreed to replace whatever else is there. */
  force: boolean;
}

/** Enough for the header of any export. */
const START_BYTES = 2 ** 16;
const PERMISSION_BITS = 0o7777;

function attempt<T>(target: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explained(error, `Cannot write ${target}`);
  }
}

function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

/** Where symbolic links lead, even to a file that is not there yet. */
function realPlace(path: string): string {
  if (identityOf(path)) return realpathSync(path);
  const folder = realpathSync(dirname(path));
  const dangling = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return dangling ? realPlace(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

function startOf(path: string): string {
  const descriptor = openSync(path, 'r');
  try {
    const buffer = Buffer.alloc(START_BYTES);
    return buffer.toString('utf8', 0, readSync(descriptor, buffer));
  } finally {
    closeSync(descriptor);
  }
}

function checkReplaceable({ target, content }: Export, { dataFiles, force }: Safeguards): void {
  const stats = statSync(target, { throwIfNoEntry: false });
  if (!stats) return;
  const name = basename(target);
  if (dataFiles.some((path) => identityOf(path) === identityOf(target)))
    throw new UserError(`${name} is the data file, which is never written to. Choose another name.`);
  if (!stats.isFile()) throw new UserError(`Cannot write ${target}: it is not a regular file.`);
  accessSync(target, constants.W_OK);
  if (!force && stats.size > 0 && !content.resembles(startOf(target))) {
    throw new UserError(
      `${name} exists, and is not an earlier export of this kind. Choose another name, or force its replacement.`,
      { options: ['force'] },
    );
  }
}

/** The new file takes the old one's place, and its mode, only once it is whole. */
function replace(place: string, content: Content, tick: () => void): void {
  const draft = join(dirname(place), `${randomUUID()}.part`);
  const mode = statSync(place, { throwIfNoEntry: false })?.mode;
  try {
    const descriptor = openSync(draft, 'wx', mode);
    try {
      if (mode !== undefined) fchmodSync(descriptor, mode & PERMISSION_BITS);
      for (const piece of content.pieces()) {
        tick();
        writeFileSync(descriptor, piece);
      }
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, place);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Writes nothing unless every export may be written. `tick` can cancel by throwing. */
export function writeExports(exports: Export[], safeguards: Safeguards, tick: () => void = () => {}): void {
  const taken = new Set<string>();
  const places = exports.map((each) =>
    attempt(each.target, () => {
      checkReplaceable(each, safeguards);
      const place = realPlace(each.target);
      const key = identityOf(place) ?? place;
      if (taken.has(key)) throw new UserError(`Two exports cannot both be written to ${each.target}.`);
      taken.add(key);
      return place;
    }),
  );
  exports.forEach(({ target, content }, k) => attempt(target, () => replace(places[k], content, tick)));
}
