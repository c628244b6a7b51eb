import { optionsForSteps, type Step, transformLabels } from '../../contract/options/preparation';
import type { Remedy } from '../../contract/reports/mixing';
import { plural } from '../../contract/reports/wording';
import type { Measurement } from './measurement';

/** The likeliest cure first. Each adds a transform to those already applied. */
export function remediesFor({ estimate, numeric, positive }: Measurement, steps: Step[]): Remedy[] {
  const applied = steps.map(({ kind }) => kind);
  const then = (step: Step, label = transformLabels[step.kind]): Remedy => ({
    label,
    options: optionsForSteps([...steps, step]),
  });
  const { diagnosis } = estimate;
  const changes = numeric
    ? [...(positive ? [then({ kind: 'log-return' })] : []), then({ kind: 'difference' })]
    : [];

  if (diagnosis.verdict === 'periodic')
    return numeric ? [then({ kind: 'deseason' }), then({ kind: 'difference' })] : [];
  if (diagnosis.verdict !== 'nonstationary') return [];
  switch (diagnosis.cause) {
    case 'burn-in':
    case 'shift': {
      const label = `${diagnosis.cause === 'shift' ? 'Drop the rows before the shift' : 'Drop the burn-in'} (${plural(diagnosis.row, 'row')})`;
      const drop = applied.includes('drop-burn-in')
        ? []
        : [then({ kind: 'drop-burn-in', rows: diagnosis.row }, label)];
      return [...drop, ...changes];
    }
    case 'trend':
      return numeric && !applied.includes('detrend') ? [then({ kind: 'detrend' }), ...changes] : changes;
    case 'counter':
      return changes.reverse();
    case 'wandering':
      return changes;
    case 'spread':
    case 'chains':
      return applied.includes('drop-burn-in') ? [] : [then({ kind: 'drop-burn-in' })];
  }
}
