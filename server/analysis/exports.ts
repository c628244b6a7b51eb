import type { AnalysisName } from '../contract/analyses';
import type { ExportKind } from '../contract/protocol';
import type { Content } from '../export/content';
import { type CsvTable, csvContent } from '../export/csv';
import { htmlContent } from '../export/html';
import { jsonContent } from '../export/json';
import type { Table } from '../table/table';
import type { Outcome } from './analysis';
import { inspect } from './inspect/analysis';

/** A page holds all the outcomes. Any other export is of the first. */
export function exportOf(kind: ExportKind, table: Table, outcomes: Outcome<AnalysisName>[]): Content {
  const [first] = outcomes;
  if (kind === 'json') return jsonContent(first.report);
  if (kind !== 'html') return csvContent((first.tables as Record<string, () => CsvTable>)[kind]());
  return htmlContent(
    table.files.map(({ name }) => name),
    inspect(table),
    // The page ends with how the file was read in any case.
    outcomes.filter(({ report }) => !('readAs' in report)).flatMap((outcome) => outcome.parts()),
  );
}
