// The panel's tabs. Each entry gives the jobs that run while it is open, its exports and its palette command.

import type { AnalysisName } from './analyses';

export type PanelJob = AnalysisName | 'dependenceMap' | 'overview';

export interface TabDefinition {
  label: string;
  /** What the tab shows and exports. Its options are the group of that name in the panel's choices. */
  analysis: AnalysisName;
  /** The option of that analysis which takes the column chosen for the whole panel. */
  columnOption?: string;
  /** What runs while the tab is open, where that is not just its analysis. */
  jobs?: readonly PanelJob[];
  /** Opens the tab. It is listed in package.json too. */
  command?: string;
}

export const tabs = {
  mixing: {
    label: 'Mixing',
    analysis: 'mixing',
    jobs: ['mixing', 'dependenceMap'],
    command: 'mixlens.estimate',
  },
  blocks: { label: 'Blocks', analysis: 'mixing', command: 'mixlens.suggestBlocks' },
  intervals: {
    label: 'Intervals',
    analysis: 'interval',
    columnOption: 'columns',
    command: 'mixlens.interval',
  },
  fit: { label: 'Fit', analysis: 'fit', columnOption: 'target', command: 'mixlens.fit' },
  columns: {
    label: 'Columns',
    analysis: 'columns',
    jobs: ['overview', 'columns'],
    command: 'mixlens.compareColumns',
  },
  data: { label: 'Data', analysis: 'inspect' },
} as const satisfies Record<string, TabDefinition>;

export type TabId = keyof typeof tabs;

export const tabIds = Object.keys(tabs) as TabId[];
export const tabOf = (id: TabId): TabDefinition => tabs[id];

/** Every tab needs the description of the file. */
export function jobsOf(id: TabId): PanelJob[] {
  const { analysis, jobs = [analysis] } = tabOf(id);
  return [...new Set<PanelJob>(['inspect', ...jobs])];
}
