import { max, range } from 'd3-array';
import { looksLikeValue } from '../../cells/format';
import { checkColumns } from '../../limits';
import type { Cell, JsonPattern } from '../../source';
import { levelsOf, writtenKey } from './keys';
import { isObject, type Json, type JsonObject } from './parse';
import { cellOf, Flattener } from './records';

type Plain = string | number | boolean | null;
type Path = (string | number)[];

/** A part of a document that can be read as a table. */
export interface Shape {
  path: Path;
  rows: number;
  /** Built only for the shapes that are looked into. */
  open(): OpenShape;
}

export interface OpenShape {
  names: string[];
  patterns: JsonPattern[];
  cellsAt(row: number): Cell[];
  /** Set if the rows are records. */
  flattener?: Flattener;
  /** Where each row starts, as the path of its container and, for an object, its key. */
  rowsAt: { container: Path; keys?: string[]; skipped?: number };
}

const isPlain = (value: Json): boolean => typeof value !== 'object' || value === null;
const isList = (value: Json): value is Plain[] =>
  Array.isArray(value) && value.length > 0 && value.every(isPlain);
const isNameList = (value: Json | undefined): value is string[] =>
  Array.isArray(value) &&
  value.length > 0 &&
  value.every((name) => typeof name === 'string' && !looksLikeValue(name));
const KEYS_JUDGED = 20;
const indexLike = (keys: string[]): boolean =>
  keys.length > 0 &&
  keys.slice(0, KEYS_JUDGED).every((key) => levelsOf(key).some((level) => looksLikeValue(String(level))));
/** A label of a MultiIndex names its column by all of its levels. */
const nameOf = (label: Json): string => levelsOf(label).join(' ');
/** A few lists this long, side by side, are columns rather than rows; and so many keys of any kind are an index. */
const SHORTEST_COLUMN = 20;

/** Adds a leading column for each level of the index. */
function indexed(shape: OpenShape, labels: Json[], pattern: JsonPattern): OpenShape {
  const levels = range(levelsOf(labels[0]).length);
  const names = levels.map((level) => (levels.length > 1 ? `index ${level + 1}` : 'index'));
  const patterns = levels.map(() => pattern);
  return {
    ...shape,
    names,
    patterns,
    cellsAt(row) {
      const cells = shape.cellsAt(row);
      const label = levelsOf(labels[row]);
      names.push(...shape.names.slice(names.length - levels.length));
      patterns.push(...shape.patterns.slice(patterns.length - levels.length));
      return [...levels.map((level) => cellOf(label[level])), ...cells];
    },
  };
}

function records(items: Json[], path: Path, positions?: string[], keys?: string[]): OpenShape {
  const bareName = path.findLast((key) => typeof key === 'string');
  const flattener = new Flattener([...path, null], positions, bareName);
  const { names, patterns } = flattener;
  return {
    names,
    patterns,
    cellsAt: (row) => flattener.cellsOf(items[row], 1),
    flattener,
    rowsAt: { container: path, keys },
  };
}

function sideBySide(
  columns: { name: string; path: Path; at(row: number): Json }[],
  keys?: string[],
): OpenShape {
  checkColumns(columns.length);
  return {
    names: columns.map(({ name }) => name),
    patterns: columns.map(({ path }) => path.map(writtenKey)),
    cellsAt: (row) => columns.map((column) => cellOf(column.at(row))),
    rowsAt: { container: columns[0].path, keys },
  };
}

const KEYS_OF_NAMES = ['columns', 'column_names', 'columnNames', 'fields', 'header', 'headers'];

function arrayShape(items: Json[], path: Path, parent: JsonObject = {}): Shape {
  const [first] = items;
  if (!Array.isArray(first)) return { path, rows: items.length, open: () => records(items, path) };
  const named = KEYS_OF_NAMES.map((key) => parent[key]).find(
    (names) =>
      Array.isArray(names) &&
      names.every((name) => isPlain(name) || isList(name)) &&
      names.length === first.length,
  ) as Json[] | undefined;
  if (!named && first.length >= Math.max(SHORTEST_COLUMN, 2 * items.length) && items.every(isList)) {
    const lists = items as Json[][];
    const columns = lists.map((list, i) => ({
      name: '',
      path: [...path, i],
      at: (row: number) => list[row],
    }));
    return { path, rows: max(lists, ({ length }) => length)!, open: () => sideBySide(columns) };
  }
  if (!named && isNameList(first) && !isNameList(items[1])) {
    const open = (): OpenShape => ({
      ...records(items.slice(1), path, first),
      rowsAt: { container: path, skipped: 1 },
    });
    return { path, rows: items.length - 1, open };
  }
  const { index } = parent;
  const open = (): OpenShape => {
    const shape = records(items, path, named?.map(nameOf));
    return Array.isArray(index) && index.length === items.length
      ? indexed(shape, index, [...path.slice(0, -1), 'index'])
      : shape;
  };
  return { path, rows: items.length, open };
}

/** The lists of plain values in an object, and in the objects and single-item arrays within it. */
function listsIn(value: Json, path: Path): { path: Path; list: Json[] }[] {
  if (Array.isArray(value))
    return isList(value)
      ? [{ path, list: value }]
      : value.length === 1
        ? listsIn(value[0], [...path, 0])
        : [];
  return isObject(value)
    ? Object.entries(value).flatMap(([key, inner]) => listsIn(inner, [...path, key]))
    : [];
}

function listShapes(object: JsonObject, path: Path): Shape[] {
  const lengths = new Set(
    Object.values(object)
      .filter(isList)
      .map((list) => list.length),
  );
  const lists = lengths.size ? listsIn(object, path) : [];
  return [...lengths].map((rows) => {
    const columns = lists
      .filter(({ list }) => list.length === rows)
      .map(({ path, list }) => ({
        name: writtenKey(path.findLast((key) => typeof key === 'string')!),
        path,
        at: (row: number) => list[row],
      }));
    return { path: lengths.size > 1 ? columns[0].path : path, rows, open: () => sideBySide(columns) };
  });
}

/** pandas' "index" and "columns" orients, and a single series keyed by its index. */
function keyedShape(object: JsonObject, path: Path): Shape[] {
  const keys = Object.keys(object);
  const values = Object.values(object);
  const nested = values.length > 0 && values.every(isObject);
  const innerKeys = nested ? Object.keys(values[0]) : [];
  const byRow =
    indexLike(keys) === indexLike(innerKeys) ? nested && keys.length > innerKeys.length : indexLike(keys);
  if (byRow && keys.length > 1 && (nested || values.every(isPlain))) {
    return [
      { path, rows: keys.length, open: () => indexed(records(values, path, [], keys), keys, [...path, '']) },
    ];
  }
  if (
    !nested ||
    !Object.values(values[0]).every(isPlain) ||
    (!indexLike(innerKeys) && innerKeys.length < SHORTEST_COLUMN)
  )
    return [];
  const rows = [...new Set(values.flatMap(Object.keys))];
  const columns = keys.map((name, i) => ({
    name: nameOf(name),
    path: [...path, name],
    at: (row: number) => values[i][rows[row]],
  }));
  return [{ path, rows: rows.length, open: () => indexed(sideBySide(columns, rows), rows, [...path, '']) }];
}

/** pandas' "split" orient of one series. */
function splitSeries({ name, index, data }: JsonObject, path: Path): Shape[] {
  if (!Array.isArray(index) || !isList(data) || index.length !== data.length) return [];
  const column = {
    name: name ? nameOf(name) : 'data',
    path: [...path, 'data'],
    at: (row: number) => data[row],
  };
  return [{ path, rows: data.length, open: () => indexed(sideBySide([column]), index, [...path, 'index']) }];
}

/** A container with more entries than this is a table itself, and only its first are searched for others. */
const SEARCHED_ENTRIES = 50;

export function shapesIn(value: Json, path: Path = [], parent?: JsonObject): Shape[] {
  if (Array.isArray(value)) {
    if (value.length === 0 || (parent && isList(value))) return [];
    const searched = value.slice(0, value.length <= SEARCHED_ENTRIES ? undefined : 1);
    const inner = searched
      .flatMap((item, i) => (isList(item) ? [] : shapesIn(item, [...path, i])))
      .filter(({ path: within }) => searched.length === value.length || within.length > path.length + 1);
    return [arrayShape(value, path, parent), ...inner];
  }
  if (!isObject(value)) return [];
  const series = splitSeries(value, path);
  if (series.length && Object.keys(value).every((key) => ['name', 'index', 'data'].includes(key)))
    return series;
  const keyed = keyedShape(value, path);
  // A few named parts, such as "train" and "test", look like rows but may each hold a table.
  if (keyed.length && keyed[0].rows > Math.min(SEARCHED_ENTRIES, Object.keys(value).length)) return keyed;
  // In pandas' "split" orient, the lists beside the data are its labels.
  const split = Array.isArray(value.columns) && Array.isArray(value.data) && Array.isArray(value.data[0]);
  const inner = Object.entries(value)
    .filter(([key]) => !split || (key !== 'index' && key !== 'columns'))
    .flatMap(([key, item]) => shapesIn(item, [...path, key], value));
  return [...keyed, ...(split ? [] : listShapes(value, path)), ...inner];
}
