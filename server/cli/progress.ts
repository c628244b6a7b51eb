import type { AnalysisContext } from '../analysis/context';
import { printable } from './print';

/** In milliseconds. */
const QUIET_FOR = 700;
const REDRAW_EVERY = 100;

/** One line on standard error, once work has taken long enough to wonder about, and only on a terminal. */
export function terminalProgress(): { progress: AnalysisContext['progress']; clear(): void } {
  const { stderr } = process;
  let next = performance.now() + QUIET_FOR;
  let drawn = false;
  const draw = (text: string): void => {
    stderr.cursorTo(0);
    stderr.write(printable(text).slice(0, (stderr.columns || 80) - 1));
    stderr.clearLine(1);
  };
  return {
    progress(message, fraction) {
      if (!stderr.isTTY || performance.now() < next) return;
      next = performance.now() + REDRAW_EVERY;
      drawn = true;
      draw(`${message}…${fraction === undefined ? '' : ` ${Math.round(100 * fraction)}%`}`);
    },
    clear: () => (drawn ? draw('') : undefined),
  };
}
