import type { TemplateResult } from 'lit';
import type { TabId } from '../server/contract/tabs';
import type { Store } from './store';
import { blocksTab } from './tabs/blocks';
import { columnsTab } from './tabs/columns';
import { dataTab } from './tabs/data';
import { fitTab } from './tabs/fit';
import { intervalsTab } from './tabs/intervals';
import { mixingTab } from './tabs/mixing';

export const tabViews: Record<TabId, (store: Store) => TemplateResult> = {
  mixing: mixingTab,
  blocks: blocksTab,
  intervals: intervalsTab,
  fit: fitTab,
  columns: columnsTab,
  data: dataTab,
};
