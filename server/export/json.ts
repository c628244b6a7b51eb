/** Raised only with a change that an old reader of saved reports would misread. */
const FORMAT_VERSION = 1;

export function reportJson(report: object): string {
  return `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...report })}\n`;
}
