// Which files MixLens offers to read. After a change, run `npm run menus`.

export const JSON_LINES_EXTENSIONS = ['jsonl', 'ndjson'];

/** A file with one of these endings holds a table, whatever its first lines look like. */
export const TABLE_EXTENSIONS = ['csv', 'tsv', ...JSON_LINES_EXTENSIONS];

/** The last four are the traces of samplers and simulations. */
export const TEXT_EXTENSIONS = [...TABLE_EXTENSIONS, 'txt', 'dat', 'json', 'xvg', 'log', 'p', 'out'];

/** The editor cannot show these. The reader goes by a file's first bytes, not by its ending. */
const BINARY_EXTENSIONS = 'parquet pq arrow arrows feather ipc xlsx xlsm npy npz gz'.split(' ');

export const DATA_EXTENSIONS = [...TEXT_EXTENSIONS, ...BINARY_EXTENSIONS];

/** PLUMED's trace has no ending, or the number of its replica. */
export const PLUMED_TRACE = 'COLVAR';

export const DATA_FILE_NAME = new RegExp(
  `\\.(${DATA_EXTENSIONS.join('|')})$|\\b${PLUMED_TRACE}([._]\\w+)?$`,
  'i',
);

/** In lower case, without the dot. */
export const extensionOf = (path: string): string => /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? '';

export const isBinaryFile = (path: string): boolean => BINARY_EXTENSIONS.includes(extensionOf(path));
