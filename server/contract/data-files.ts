export const JSON_LINES_EXTENSIONS = ['jsonl', 'ndjson'];

/** A file with one of these endings holds a table, whatever its first lines look like. */
export const TABLE_EXTENSIONS = ['csv', 'tsv', ...JSON_LINES_EXTENSIONS];

/** The endings of the files that MixLens offers to read. After a change, run `npm run menus`. */
export const DATA_EXTENSIONS = [...TABLE_EXTENSIONS, 'txt', 'dat', 'json'];

export const DATA_FILE_NAME = new RegExp(`\\.(${DATA_EXTENSIONS.join('|')})$`, 'i');

/** In lower case, without the dot. */
export const extensionOf = (path: string): string => /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? '';
