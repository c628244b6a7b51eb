// Times the panel from inside its page. Asking it from outside again and again would take the cores that it needs.
import type { Page } from 'playwright-core';
import { eventually } from '../eventually';

/** Runs in the page: the milliseconds from the user's last input until the element has another text and is drawn. */
async function untilRedrawn({ selector, before }: { selector: string; before?: string | null }) {
  let start = performance.now();
  for (const type of ['pointerup', 'change'])
    addEventListener(type, () => (start = performance.now()), { capture: true, once: true });
  while ((document.querySelector(selector)?.textContent ?? before) === before)
    await new Promise((resolve) => setTimeout(resolve, 10));
  // A chart is drawn after the frame in which it comes into view.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}

export function stopwatchOf(page: Page) {
  const panel = () => page.frames().findLast((frame) => frame.url().includes('/fake.html'))!;
  return {
    /** From now, when the panel may still have to open. */
    async untilShown(selector: string) {
      const start = performance.now();
      await eventually(() => panel().evaluate(untilRedrawn, { selector }), 60, 10);
      return performance.now() - start;
    },
    async untilChanged(selector: string, act: () => Promise<unknown>) {
      const before = await panel().evaluate(
        (wanted) => document.querySelector(wanted)?.textContent,
        selector,
      );
      const [wait] = await Promise.all([panel().evaluate(untilRedrawn, { selector, before }), act()]);
      return wait;
    },
  };
}
