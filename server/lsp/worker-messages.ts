import type { Progress } from '../contract/protocol';
import type { Problem } from '../contract/reports/notes';
import type { TaskName } from './tasks';

export interface ToWorker {
  task: TaskName;
  input: unknown;
  /** Names the table, so that what was computed for it can be found again. */
  tableId: number;
  /** Set to 1 to cancel. It is shared memory, since a busy worker reads no messages. */
  cancelled: Int32Array;
}

export type FromWorker =
  | { type: 'progress'; progress: Progress }
  | { type: 'done'; output: unknown }
  | { type: 'problem'; problem: Problem }
  | { type: 'fault'; stack: string }
  | { type: 'cancelled' };
