import type { Progress } from '../contract/protocol';
import type { Problem } from '../contract/reports/notes';
import type { Table } from '../table/table';
import type { TaskName } from './tasks';

export interface ToWorker {
  task: TaskName;
  input: unknown;
  /** Names the table, so that what was computed for it can be found again. */
  tableId: number;
  /** Left out when it is the one that was sent last: a message with thousands of columns takes long to pass. */
  table?: Table;
  /** Set to 1 to cancel. It is shared memory, since a busy worker reads no messages. */
  cancelled: Int32Array;
}

export type FromWorker =
  | { type: 'progress'; progress: Progress }
  | { type: 'done'; output: unknown }
  | { type: 'problem'; problem: Problem }
  | { type: 'fault'; stack: string }
  | { type: 'cancelled' };
