import { extensionOf, TABLE_EXTENSIONS } from '../server/contract/data-files';

const CONFIGURATION =
  /(?:^|\/)(?:\.vscode|node_modules|\.git)\/|(?:^|\/)(?:package|composer|manifest|settings|launch|tasks|keybindings|deno|\.[^/]*|[^/]*config[^/]*|[^/]*[-.](?:lock|schema)|npm-shrinkwrap)\.json$/i;
/** Also the start of a date or a time. */
const NUMBER = /^[-+]?(?:\d[\d,]*\.?\d*|\.\d+)(?:e[-+]?\d+)?%?$|^\d{4}-\d\d|^\d\d?[/:]\d\d/i;

/** Fewer would be a version, a colour or a margin among settings. */
const FEWEST_NUMBERS = 8;
const FEWEST_ROWS = 5;
/** The other lines may be a preamble or a log's messages. */
const LEAST_SHARE_OF_ROWS = 0.6;

/** Data has many numbers under few keys, in lists, or under keys that are themselves numbers or dates. */
function jsonHoldsRows(start: string): boolean {
  const numbers = start.match(/[:,[]\s*"?-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"?(?=\s*[,\]}])/gi)?.length ?? 0;
  const keys = new Set(start.match(/"[^"\d][^"]*"(?=\s*:)/g));
  return numbers >= FEWEST_NUMBERS && numbers >= 2 * keys.size;
}

/** A row is a line in which at least a third of the cells are numbers. */
function textHoldsRows(start: string): boolean {
  const lines = start.split(/[\r\n]+/).filter((line) => /^\s*[^\s#%]/.test(line));
  const numeric = lines.filter((line) => {
    const cells = line.trim().split(/[\s,;|]+/);
    return 3 * cells.filter((cell) => NUMBER.test(cell)).length >= cells.length;
  });
  return numeric.length >= FEWEST_ROWS && numeric.length >= LEAST_SHARE_OF_ROWS * lines.length;
}

/** Decides from the name and the first lines, so that the server can sleep through settings and prose. */
export function looksLikeData(path: string, start: string): boolean {
  if (TABLE_EXTENSIONS.includes(extensionOf(path))) return true;
  return extensionOf(path) === 'json'
    ? !CONFIGURATION.test(path) && jsonHoldsRows(start)
    : textHoldsRows(start);
}
