import { looksLikeValue } from '../../cells/format';
import { checkColumns } from '../../limits';
import type { Cell, JsonPattern } from '../../source';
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
const indexLike = (keys: string[]): boolean => keys.length > 0 && keys.slice(0, 20).every(looksLikeValue);

/** Adds a leading column of index labels. */
function indexed(shape: OpenShape, labels: Json[], pattern: JsonPattern): OpenShape {
  const names = ['index'];
  const patterns = [pattern];
  return {
    ...shape,
    names,
    patterns,
    cellsAt(row) {
      const cells = shape.cellsAt(row);
      names.push(...shape.names.slice(names.length - 1));
      patterns.push(...shape.patterns.slice(patterns.length - 1));
      return [cellOf(labels[row]), ...cells];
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
    patterns: columns.map(({ path }) => path),
    cellsAt: (row) => columns.map((column) => cellOf(column.at(row))),
    rowsAt: { container: columns[0].path, keys },
  };
}

function arrayShape(items: Json[], path: Path, parent: JsonObject = {}): Shape {
  const [first] = items;
  if (!Array.isArray(first)) return { path, rows: items.length, open: () => records(items, path) };
  const named = ['columns', 'column_names', 'columnNames', 'fields', 'header', 'headers']
    .map((key) => parent[key])
    .find((names) => Array.isArray(names) && isList(names) && names.length === first.length) as
    Json[] | undefined;
  if (!named && first.length >= Math.max(20, 2 * items.length) && !items.some((item) => !isList(item))) {
    const lists = items as Json[][];
    const columns = lists.map((list, i) => ({
      name: '',
      path: [...path, i],
      at: (row: number) => list[row],
    }));
    return { path, rows: Math.max(...lists.map((list) => list.length)), open: () => sideBySide(columns) };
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
    const shape = records(items, path, named?.map(String));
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
        name: path.findLast((key) => typeof key === 'string')!,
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
  if (!nested || !Object.values(values[0]).every(isPlain) || (!indexLike(innerKeys) && innerKeys.length < 20))
    return [];
  const rows = [...new Set(values.flatMap(Object.keys))];
  const columns = keys.map((name, i) => ({
    name,
    path: [...path, name],
    at: (row: number) => values[i][rows[row]],
  }));
  return [{ path, rows: rows.length, open: () => indexed(sideBySide(columns, rows), rows, [...path, '']) }];
}

/** Containers with more entries than this are tables themselves, and are not searched for others. */
const SEARCHED_ENTRIES = 50;

export function shapesIn(value: Json, path: Path = [], parent?: JsonObject): Shape[] {
  if (Array.isArray(value)) {
    if (value.length === 0 || (parent && isList(value))) return [];
    const inner =
      value.length <= SEARCHED_ENTRIES
        ? value.flatMap((item, i) => (isList(item) ? [] : shapesIn(item, [...path, i])))
        : [];
    return [arrayShape(value, path, parent), ...inner];
  }
  if (!isObject(value)) return [];
  const keyed = keyedShape(value, path);
  // A few named parts, such as "train" and "test", look like rows but may each hold a table.
  if (keyed.length && keyed[0].rows > Math.min(SEARCHED_ENTRIES, Object.keys(value).length)) return keyed;
  const inner = Object.entries(value).flatMap(([key, item]) => shapesIn(item, [...path, key], value));
  // In pandas' "split" orient, the lists beside the data are its labels.
  const split = Array.isArray(value.columns) && Array.isArray(value.data) && Array.isArray(value.data[0]);
  return [...keyed, ...(split ? [] : listShapes(value, path)), ...inner];
}
