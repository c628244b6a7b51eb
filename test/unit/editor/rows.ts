import { autoregression, simulate } from '../../simulate/processes';

/** CSV text in which each named column is an autoregression of its own. */
export function rows(names: string, n = 120, seed = 1) {
  const columns = names.split(',').map((_, j) => simulate(autoregression(0.4), n, seed + j));
  const lines = Array.from({ length: n }, (_, t) => columns.map((column) => column[t].toFixed(3)).join());
  return `${[names, ...lines].join('\n')}\n`;
}
