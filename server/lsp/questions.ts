import type { Outcome } from '../analysis/analysis';
import type { AnalysisContext } from '../analysis/context';
import { loadAnalysis } from '../analysis/registry';
import type { AnalysisName, Question } from '../contract/analyses';
import type { Source } from '../contract/protocol';
import { readTable } from '../table/read';
import { readingAlike } from '../table/schema';
import type { Table } from '../table/table';
import { type Document, openDocuments } from './documents';

/** What a worker lends to every task. */
export type TaskContext = Omit<AnalysisContext, 'readAlike'>;

/** What the service adds to a request that asks for analyses. */
export interface Asked {
  source: Source;
  questions: Question[];
  /** The files that the options name. */
  others: Document[];
  /** What other workers have computed, by the key that it is remembered under. */
  known: Map<string, unknown>;
}

/** For work whose options name no file. */
export const withoutOtherFiles = (context: TaskContext): AnalysisContext => ({
  ...context,
  readAlike() {
    throw new Error('This task reads no other file.');
  },
});

export async function outcomeOf(
  { analysis, options }: Question,
  { source, others, known }: Asked,
  context: TaskContext,
  table: Table,
): Promise<Outcome<AnalysisName>> {
  const opened = await openDocuments(others, { encoding: source.reading.encoding }, context);
  const sources = new Map(others.map(({ uri }, k) => [uri, opened[k]]));
  return (await loadAnalysis(analysis)).run(table, options, {
    ...context,
    remember: <T>(key: string, compute: () => T, bytes?: number) =>
      (known.get(key) as T | undefined) ?? context.remember(key, compute, bytes),
    readAlike: (model, file) => readTable([sources.get(file)!], readingAlike(model, source.reading)),
  });
}
