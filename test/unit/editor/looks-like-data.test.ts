import { describe, expect, it } from 'vitest';
import { looksLikeData } from '../../../extension/looks-like-data';

describe('what counts as data', () => {
  const numbers = '[1, 2.5, 3, 4, 5, 6, 7, 8, 9]';
  it.each([
    ['/a/draws.json', numbers, true],
    ['/a/LOG.DAT', '1 2\n'.repeat(9), true],
    ['/a/tsconfig.json', numbers, false],
    ['/a/.vscode/anything.json', numbers, false],
    ['/a/strings.json', '{"ok": "OK", "retries": 3}', false],
    ['/a/requirements.txt', 'numpy==2.1\n'.repeat(9), false],
  ])('%s', (path, start, expected) => expect(looksLikeData(path, start)).toBe(expected));
});
