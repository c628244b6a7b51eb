import type { MixingReport } from '../../contract/reports/mixing';
import type { CsvTable } from '../../export/csv';

export function curveTable({ series }: MixingReport): CsvTable {
  return {
    header: ['column', 'lag', 'beta', 'lower', 'upper', 'floor', 'abs_acf', 'measured', 'lower_bound'],
    *rows() {
      for (const { column, beta, lower, upper, lowerBound, floor, acf, measuredLags } of series) {
        for (const [i, value] of beta.entries())
          yield [
            column,
            i + 1,
            value,
            lower[i],
            upper[i],
            floor[i],
            acf[i],
            String(i < measuredLags),
            lowerBound[i],
          ];
      }
    },
  };
}
