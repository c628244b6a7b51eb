import type { Store } from './store';

/** Remembers how far the page is scrolled. Returns what to call after each drawing, which goes back there once. */
export function keepScroll(store: Store): () => void {
  let restored = false;
  document.addEventListener('scrollend', () => restored && store.setView('scroll', window.scrollY));
  return () => {
    if (restored || !store.settled) return;
    restored = true;
    const top = store.viewed('scroll', 0);
    // By the next frame the charts have their height.
    if (top > 0) requestAnimationFrame(() => window.scrollTo({ top }));
  };
}
