import { setTimeout as delay } from 'node:timers/promises';

/** Tries until the check stops throwing. */
export async function eventually<T>(check: () => T | Promise<T>, seconds = 60, pause = 100): Promise<T> {
  for (const deadline = Date.now() + 1000 * seconds; ; await delay(pause)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
