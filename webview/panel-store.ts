import { Store } from './store';

/** The page's one store. A tab is handed it; the parts that remember their own state take it from here. */
export const store = new Store(acquireVsCodeApi());
