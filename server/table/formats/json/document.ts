import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { bisectRight } from 'd3-array';
import type { ReadingOptions } from '../../../contract/options/reading';
import { listed, plural } from '../../../contract/reports/wording';
import { UserError } from '../../../contract/user-error';
import { looksLikeValue } from '../../cells/format';
import { type Cell, type RowSource, SAMPLE_ROWS, type TextSource } from '../../source';
import { Outline, parseJson, quoteNonFinite } from './parse';
import { type OpenShape, type Shape, shapesIn } from './shapes';

const SHAPES_COMPARED = 12;
/** A syntax tree takes some fifty times the text's memory, so larger documents get no line numbers. */
const LINES_UP_TO = 4 * 2 ** 20;

const pathText = ({ path }: Shape): string =>
  `$${path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('')}`;

const firstRows = (shape: OpenShape, count: number): Cell[][] =>
  Array.from({ length: count }, (_, row) => shape.cellsAt(row));

/** Longer tables come first, but one without numbers is the last resort. */
function ranked(shapes: Shape[]): Shape[] {
  const appeal = (shape: Shape): number => {
    const cells = firstRows(shape.open(), Math.min(shape.rows, 10)).flat();
    const values = cells.filter((cell) => typeof cell === 'number' || (cell && looksLikeValue(cell))).length;
    return shape.rows * (1e-6 + values / Math.min(shape.rows, 10)) ** 0.25;
  };
  return shapes
    .sort((a, b) => b.rows - a.rows)
    .slice(0, SHAPES_COMPARED)
    .map((shape) => ({ shape, appeal: appeal(shape) }))
    .sort((a, b) => b.appeal - a.appeal)
    .map(({ shape }) => shape);
}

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

/** A JSON document read whole, and the likeliest table in it. */
export function documentRows(source: TextSource, options: ReadingOptions): RowSource {
  const outline = new Outline();
  const chunks: string[] = [];
  for (const chunk of source.chunks()) {
    outline.scan(chunk);
    chunks.push(chunk);
  }
  const text = chunks.splice(0).join('');
  const all = shapesIn(parseJson(text, 1)).filter(({ rows }) => rows > 0);
  const shapes = ranked(all);
  if (shapes.length === 0)
    throw new UserError(`${source.name} is JSON, but not tabular: it holds no list of values or of records.`);
  const wanted = options.jsonPath?.replace(/^(?!\$)\.?/, '$.');
  const chosen = wanted ? all.find((shape) => pathText(shape) === wanted) : shapes[0];
  const choices = shapes
    .filter((shape) => shape !== chosen && shape.rows > 2)
    .map((shape) => ({
      label: `Read ${pathText(shape)} (${plural(shape.rows, 'row')})`,
      options: { jsonPath: pathText(shape) },
    }));
  if (!chosen)
    throw new UserError(
      `There is no table at ${wanted}. There is one at ${listed(shapes.map(pathText), 5)}.`,
      { choices },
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
      for (let row = 0; row < chosen.rows; row++) sink.row(shape.cellsAt(row), lineOf(row));
    },
  };
}
