import type { Table } from './table';

export function defaultColumn(table: Table): string | null {
  return table.columns.find((column) => column.measured)?.name ?? null;
}
