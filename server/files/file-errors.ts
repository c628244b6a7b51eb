import { UserError } from '../contract/user-error';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EISDIR: 'it is a folder',
  EBUSY: 'another program has it locked',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/** Turns an error of the file system into a message for the user; any other error is returned as it is. */
export function explained(error: unknown, failure: string): unknown {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  return syscall ? new UserError(`${failure}: ${CAUSES[code!] ?? message}.`) : error;
}
