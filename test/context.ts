import type { AnalysisContext } from '../server/analysis/context';

export const silentContext: AnalysisContext = {
  progress: () => {},
  remember: (_key, compute) => compute(),
  readAlike() {
    throw new Error('These tests read no file.');
  },
};
