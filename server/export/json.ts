import type { Content } from './content';

/** Raised only with a change that an old reader of saved reports would misread. */
const FORMAT_VERSION = 1;

export function reportJson(report: object): string {
  return `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...report })}\n`;
}

export function jsonContent(report: object): Content {
  // The first field after the version tells one analysis's report from another's.
  const opening = new RegExp(`^{"formatVersion":\\d+,"${Object.keys(report)[0]}":`);
  return { pieces: () => [reportJson(report)], resembles: (start) => opening.test(start) };
}
