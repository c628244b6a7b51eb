import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { overviewKey } from '../contract/options/columns';
import type { MixingOptions } from '../contract/options/mixing';
import type { ColumnOverview, Overview } from '../contract/reports/columns';
import { UserError } from '../contract/user-error';
import type { Caller, Lane } from './lane';
import type { OpenTable } from './tables';

/** About what a second worker needs to start and to compile its code, in milliseconds. Shorter work is done alone. */
const HELP_AFTER = 200;
/** Each report of progress holds all rows so far, so the pause between two grows with them. In milliseconds. */
const PAUSE = { least: 200, perRow: 4 };

/** The columns' overviews, each computed once for hovers, the Columns tab and its exports. */
export class Overviews {
  private readonly started = new LRUCache<string, Promise<ColumnOverview>>({ max: 20_000 });

  /** The Mixing tab's lane is used while it is idle: its code is compiled, and the tab shares the estimates. */
  constructor(
    private readonly mixingLane: Lane,
    private readonly spareLane: Lane,
  ) {}

  /** One that failed, or whose first caller cancelled, is started again for the next. */
  async of(open: OpenTable, column: string, options: MixingOptions, caller: Caller): Promise<ColumnOverview> {
    const key = `${open.id} ${overviewKey(column, options)}`;
    const start = (): Promise<ColumnOverview> => {
      const lane = this.mixingLane.idle ? this.mixingLane : this.spareLane;
      const overview = lane.run('overview', { column, options }, open, caller);
      this.started.set(key, overview);
      return overview;
    };
    return this.started.get(key)?.catch(start) ?? start();
  }

  /** A column that cannot be analysed holds back no other. `onGrowth` gets the rows so far, now and then. */
  async ofAll(
    open: OpenTable,
    columns: string[],
    options: MixingOptions,
    signal: AbortSignal,
    onGrowth: (soFar: Overview) => void = () => {},
  ): Promise<Overview> {
    const overview: Overview = { columns: [], failed: [], total: columns.length };
    const waiting = columns.values();
    let nextReport = 0;
    const takeColumns = async (): Promise<void> => {
      for (const column of waiting) {
        try {
          overview.columns.push(await this.of(open, column, options, { signal, onProgress() {} }));
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          overview.failed.push({ column, reason: error.message });
        }
        if (performance.now() < nextReport) continue;
        nextReport = performance.now() + PAUSE.least + PAUSE.perRow * overview.columns.length;
        onGrowth(overview);
      }
    };
    const first = takeColumns();
    await Promise.race([first, delay(HELP_AFTER, null, { ref: false })]);
    await Promise.all([first, takeColumns()]);
    return overview;
  }
}
