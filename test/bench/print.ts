import { cpus } from 'node:os';

export const percent = (share: number) => `${(100 * share).toFixed(0)}%`;
export const mark = (met: boolean) => (met ? '' : ' (miss)');
export const hardware = () => `${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`;

/** Starts a Markdown table, and returns the function that prints a row of it. */
export function table(title: string, ...header: string[]) {
  const row = (...cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n## ${title}\n`);
  row(...header);
  console.log(`|${'---|'.repeat(header.length)}`);
  return row;
}
