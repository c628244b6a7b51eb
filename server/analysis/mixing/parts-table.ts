import type { CsvCell, CsvTable } from '../../export/csv';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { timelineTable } from '../row-table';
import { answeredColumns, explanationFor } from './answer';
import { partAlong, seasonAlong } from './structure-plots';
import { preparedColumns, type Subject } from './subject';

/** The first column's parts at each row. Where nothing was removed, the remainder is the series. */
export function partsTable(table: Table, subject: Subject, context: AnalysisContext): CsvTable {
  const [{ series }] = preparedColumns(table, subject, context);
  const [remainder] = answeredColumns(table, subject, context);
  const decomposition = explanationFor(table, subject, context)?.decompositions[0];
  const parts: Record<string, Float64Array | null> = {};
  if (decomposition) {
    parts.log_value = partAlong(decomposition, (split) => split.logs);
    parts.level = partAlong(decomposition, (split) => split.level);
    for (const season of decomposition.structure.seasons)
      parts[`season_${season.calendar ?? Number(season.period.toPrecision(5))}`] = seasonAlong(
        decomposition,
        season,
      );
    parts.spread = partAlong(decomposition, (split) => split.spread);
  }
  const cellsOf =
    (values: Float64Array, levels?: string[]) =>
    (position: number): CsvCell =>
      levels ? levels[values[position]] : values[position];
  const columns = {
    value: cellsOf(series.values, series.levels),
    ...Object.fromEntries(
      Object.entries(parts).flatMap(([name, values]) => (values ? [[name, cellsOf(values)]] : [])),
    ),
    remainder: cellsOf(remainder.values, remainder.levels),
  };
  return timelineTable(table, columns);
}
