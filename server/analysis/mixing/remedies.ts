import { type MixingOptions, transformLabels, type TransformName } from '../../options/mixing';
import type { Remedy } from '../../reports/mixing';
import { plural } from '../../reports/wording';
import type { Measurement } from './measurement';

/** The likeliest cure first. Each adds a transform to those already applied. */
export function remediesFor(
  { estimate, numeric, positive }: Measurement,
  applied: TransformName[],
): Remedy[] {
  const then = (
    name: TransformName,
    label: string = transformLabels[name],
    more: MixingOptions = {},
  ): Remedy => ({
    label,
    options: { transforms: [...applied, name], ...more },
  });
  const { diagnosis } = estimate;
  const changes = numeric ? [...(positive ? [then('log-return')] : []), then('difference')] : [];

  if (diagnosis.verdict === 'periodic') return numeric ? [then('deseason'), then('difference')] : [];
  if (diagnosis.verdict !== 'nonstationary') return [];
  switch (diagnosis.cause) {
    case 'burn-in':
    case 'shift': {
      const label = `${diagnosis.cause === 'shift' ? 'Drop the rows before the shift' : 'Drop the burn-in'} (${plural(diagnosis.row, 'row')})`;
      const drop = applied.includes('drop-burn-in')
        ? []
        : [then('drop-burn-in', label, { burnIn: diagnosis.row })];
      return [...drop, ...changes];
    }
    case 'trend':
      return numeric && !applied.includes('detrend') ? [then('detrend'), ...changes] : changes;
    case 'counter':
      return changes.reverse();
    case 'wandering':
      return changes;
    case 'spread':
    case 'chains':
      return applied.includes('drop-burn-in') ? [] : [then('drop-burn-in')];
  }
}
