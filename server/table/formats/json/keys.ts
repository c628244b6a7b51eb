// The keys of objects, which in pandas' output are the table's index.
import type { Json } from './parse';

/** JavaScript sorts keys that are whole numbers. A blank before each keeps them in the file's order. */
export const withKeysInOrder = (text: string): string =>
  text.replace(/(?<=[{,]\s{0,200})"(?=\d+"\s*:)/g, '" ');

/** The key as the file has it. */
export const writtenKey = <Key>(key: Key): Key =>
  typeof key === 'string' && /^ \d+$/.test(key) ? (key.slice(1) as Key) : key;

const LONGEST_TUPLE = 1000;
const TUPLE_ITEM =
  /\s*(?:datetime\.\w+\((?<fields>[\d, ]+)\)|(?:[\w.]+\()?(?:'(?<single>[^']*)'|"(?<double>[^"]*)")(?:(?:, \w+='[^']*')*\))?|(?:[\w.]+\()?(?<bare>[^,()]+)\)?)(?:,|$)/gy;

function itemOf({ fields, single, double, bare }: Record<string, string | undefined>): string {
  if (!fields) return single ?? double ?? bare!;
  const [year, month, day, hour = '0', minute = '0', second = '0'] = fields.split(/, */);
  return `${year}-${month}-${day} ${hour}:${minute.padStart(2, '0')}:${second.padStart(2, '0')}`;
}

/** The levels of a MultiIndex label: a list, or Python's "(Timestamp('2021-01-01'), 'A')". Any other label has one. */
export function levelsOf(label: Json): Json[] {
  if (Array.isArray(label)) return label;
  const inner =
    typeof label === 'string' && label.length <= LONGEST_TUPLE && /^[([](.*)[)\]]$/.exec(label)?.[1];
  const items = inner ? [...inner.matchAll(TUPLE_ITEM)] : [];
  const whole = items.length > 1 && items.map(([text]) => text).join('') === inner;
  return whole ? items.map(({ groups }) => itemOf(groups!)) : [writtenKey(label)];
}
