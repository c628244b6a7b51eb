// Linux only.
import { readdirSync, readFileSync } from 'node:fs';

function read(pid: number, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields after the command's name: state, parent, and so on. */
const statOf = (pid: number) =>
  read(pid, 'stat')
    .replace(/^.*\) /s, '')
    .split(' ');

export const isRunning = (pid: number) => !['', 'Z'].includes(statOf(pid)[0]);
export const cpuTicks = (pid: number) => Number(statOf(pid)[11]) + Number(statOf(pid)[12]);
export const residentMegabytes = (pid: number) =>
  Number(/VmRSS:\s*(\d+)/.exec(read(pid, 'status'))![1]) / 1024;

export function processesUnder(parent: number): { pid: number; command: string }[] {
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid && Number(statOf(pid)[1]) === parent)
    .flatMap((pid) => [{ pid, command: read(pid, 'cmdline') }, ...processesUnder(pid)]);
}
