/** What a front end lends to an analysis. */
export interface AnalysisContext {
  /** Called between steps. It throws when the request has been cancelled. */
  progress(message: string, fraction?: number): void;
  /** Returns what was computed under this key for the same table, or computes it now. */
  remember<T>(key: string, compute: () => T): T;
}

export const silentContext: AnalysisContext = {
  progress: () => {},
  remember: (_key, compute) => compute(),
};
