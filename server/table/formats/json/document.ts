import { bisectRight, max } from 'd3-array';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { ReadingOptions } from '../../../contract/options/reading';
import { listed, plural } from '../../../contract/reports/wording';
import { UserError } from '../../../contract/user-error';
import { chunksOf } from '../../lines';
import { type RowSource, SAMPLE_ROWS, type TextSource } from '../../source';
import { withKeysInOrder, writtenKey } from './keys';
import { BracketScanner, type Json, parseJson, quoteNonFinite } from './parse';
import { firstRows, MOST_ROWS_OF_METADATA, ranked } from './rank-shapes';
import { type OpenShape, type Shape, shapesIn } from './shapes';

/** A syntax tree takes some fifty times the text's memory, so larger documents get no line numbers. */
const LINES_UP_TO = 4 * 2 ** 20;

const pathText = ({ path }: Shape): string =>
  `$${path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${writtenKey(key)}`)).join('')}`;

function rowLines(
  original: string,
  { container, keys, skipped = 0 }: OpenShape['rowsAt'],
): (row: number) => number {
  if (original.length > LINES_UP_TO || !original.trim().includes('\n')) return () => 1;
  const text = quoteNonFinite(original);
  const breaks = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const children = findNodeAtLocation(parseTree(text)!, container)?.children ?? [];
  const byKey = new Map(keys && children.map((property) => [property.children![0].value, property]));
  return (row) =>
    1 + bisectRight(breaks, (keys ? byKey.get(keys[row]) : children[row + skipped])?.offset ?? 0);
}

function mostKeysIn(value: Json): number {
  if (typeof value !== 'object' || value === null) return 0;
  const items = Object.values(value);
  return Math.max(Array.isArray(value) ? 0 : items.length, max(items, mostKeysIn) ?? 0);
}

/** A JSON document read whole, and the likeliest table in it. */
export function documentRows(source: TextSource, options: ReadingOptions): RowSource {
  const scanner = new BracketScanner();
  const chunks: string[] = [];
  for (const chunk of chunksOf(source)) {
    scanner.scan(chunk);
    chunks.push(chunk);
  }
  const text = withKeysInOrder(chunks.splice(0).join(''));
  const document = parseJson(text, 1);
  const all = shapesIn(document).filter(({ rows }) => rows > 0);
  const shapes = ranked(all);
  if (shapes.length === 0)
    throw new UserError(`${source.name} is JSON, but not tabular: it holds no list of values or of records.`);
  const wanted = options.jsonPath?.replace(/^(?!\$)\.?/, '$.');
  const chosen = wanted ? all.find((shape) => pathText(shape) === wanted) : shapes[0];
  const choices = shapes
    .filter((shape) => shape !== chosen && shape.rows > MOST_ROWS_OF_METADATA)
    .map((shape) => ({
      label: `Read ${pathText(shape)} (${plural(shape.rows, 'row')})`,
      options: { jsonPath: pathText(shape) },
    }));
  if (!chosen)
    throw new UserError(
      `There is no table at ${wanted}. There is one at ${listed(shapes.map(pathText), 5)}.`,
      { choices, options: ['jsonPath'] },
    );

  const shape = chosen.open();
  const lineOf = rowLines(text, shape.rowsAt);
  const others = listed(
    choices.map((choice) => choice.options.jsonPath),
    3,
  );
  return {
    names: shape.names,
    layout: { format: 'json', path: pathText(chosen), patterns: shape.patterns },
    sample: firstRows(shape, Math.min(chosen.rows, SAMPLE_ROWS)),
    expectedRows: chosen.rows,
    read(sink) {
      if (choices.length)
        sink.note({
          message: `The rows were taken from ${pathText(chosen)}. The document also holds ${others}.`,
          choices,
        });
      const repeated = shape.rowsAt.keys ? scanner.mostKeys - mostKeysIn(document) : 0;
      if (repeated > 0)
        sink.note({
          message: `Keys are repeated, and only the last row under each is kept: ${plural(repeated, 'row')} fewer.`,
        });
      shape.flattener?.forgetLines();
      for (let row = 0; row < chosen.rows; row++) sink.row(shape.cellsAt(row), lineOf(row));
      shape.flattener?.notes().forEach(sink.note);
    },
  };
}
