import { listedColumns } from '../../server/contract/options/columns';
import type { MixingOptions } from '../../server/contract/options/mixing';
import type { PanelResults, Source } from '../../server/contract/protocol';
import type { Server } from '../server';
import { type JobContext, problemOf } from './jobs';

type Overview = PanelResults['overview'];

const AT_ONCE = 2;
const SHOW_EVERY = 200;

/** Analyses every measured column, two at a time, and shows them as they come. */
export async function overviewOfAll(
  server: Server,
  source: Source,
  options: MixingOptions,
  { token, progress, partial }: JobContext<Overview>,
): Promise<Overview> {
  const { columns } = await server.request('inspect', { source }, token, progress);
  const waiting = listedColumns(columns);
  const overview: Overview = { columns: [], failed: [], total: waiting.length };
  let shownAt = 0;
  const work = async (): Promise<void> => {
    while (waiting.length > 0 && !token.isCancellationRequested) {
      const column = waiting.shift()!;
      try {
        overview.columns.push(await server.request('overview', { source, options, column }, token));
      } catch (error) {
        if (!(error as { data?: unknown }).data) {
          waiting.length = 0;
          throw error;
        }
        overview.failed.push({ column, reason: problemOf(error).message });
      }
      if (Date.now() - shownAt < SHOW_EVERY) continue;
      shownAt = Date.now();
      partial(overview);
      progress({ message: 'Analysing the columns', fraction: 1 - waiting.length / overview.total });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return overview;
}
