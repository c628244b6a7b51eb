import { type UnzipFileInfo, unzipSync } from 'fflate';

/** The archive's directory. Nothing is unpacked. */
export function zipEntries(archive: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  unzipSync(archive, {
    filter(entry) {
      entries.push(entry);
      return false;
    },
  });
  return entries;
}
