import type { Plot } from './plot';

export interface LeadLagReport {
  /** The column whose past tells of the other's future. Null where neither does, or both do about equally. */
  leader: string | null;
  /** By how many rows it leads. */
  lag: number | null;
  /** Each direction in which something stands above the noise, with the lag that tells most and its share. */
  links: { from: string; to: string; lag: number; share: number }[];
  /** Its sentence says which leads. */
  plot: Plot;
}

/** What is shown of several columns that are taken as one process. */
export interface JointReport {
  /** Given for two columns of numbers. */
  leadLag: LeadLagReport | null;
  /** The first few columns, one a chart. */
  plots: Plot[];
}
