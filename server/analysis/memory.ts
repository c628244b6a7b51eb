import { LRUCache } from 'lru-cache';
import type { AnalysisContext } from './context';

const MOST_BYTES = 2 ** 28;
/** About what an estimate with its curves takes. */
const SMALL_RESULT = 2 ** 17;

/** Keeps the latest results, up to a fixed size. One that is larger by itself displaces half of the rest. */
export function boundedMemory(): AnalysisContext['remember'] {
  const results = new LRUCache<string, { value: unknown }>({ maxSize: MOST_BYTES });
  return <T>(key: string, compute: () => T, bytes = 0): T => {
    const known = results.get(key);
    if (known) return known.value as T;
    const value = compute();
    results.set(key, { value }, { size: Math.min(MOST_BYTES / 2, SMALL_RESULT + Math.ceil(bytes)) });
    return value;
  };
}
