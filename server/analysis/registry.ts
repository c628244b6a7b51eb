import type { AnalysisName } from '../contract/analyses';
import type { Analysis } from './analysis';

/** Each is loaded when it is asked for, which keeps the start quick. */
const loaders: { [N in AnalysisName]: () => Promise<{ analysis: Analysis<N> }> } = {
  inspect: () => import('./inspect/analysis'),
  mixing: () => import('./mixing/analysis'),
  interval: () => import('./interval/analysis'),
  fit: () => import('./fit/analysis'),
  columns: () => import('./columns/analysis'),
};

export async function loadAnalysis<N extends AnalysisName>(name: N): Promise<Analysis<N>> {
  return (await loaders[name]()).analysis;
}
