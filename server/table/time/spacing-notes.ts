import type { Note } from '../../contract/reports/notes';
import { plural } from '../../contract/reports/wording';
import { type Axis } from './axis';
import { everyFor } from './every';
import { gapQuantile, positiveAmong } from './gaps';
import { type Placing } from './placing';
import { type Spacing } from './spacing';

/** Spacing is very uneven if the top decile of the gaps is this many times the bottom one. */
const VERY_UNEVEN = 4;

function irregularNote({ columns, kind }: Axis, gaps: Float64Array): Note {
  const message = `The spacing of "${columns[0].name}" is irregular, so lags count rows, not time.`;
  const sorted = positiveAmong(gaps);
  if (!(gapQuantile(sorted, 0.9) > VERY_UNEVEN * gapQuantile(sorted, 0.1))) return { message };
  const every = everyFor(gaps, kind);
  const labels = { mean: 'Mean', last: 'Last value', sum: 'Sum' };
  return {
    message: `${message} It is very uneven: resample the rows to a regular step.`,
    choices: (['mean', 'last', 'sum'] as const).map((resample) => ({
      label: `${labels[resample]} of every ${every}`,
      options: { resample, every },
    })),
  };
}

export function spacingNotes(
  axis: Axis,
  spacing: Spacing,
  gaps: Float64Array,
  { holes, repeats }: Placing,
): Note[] {
  const name = `"${axis.columns[0].name}"`;
  const asTheyStand = [{ label: 'Ignore the time column', options: { time: 'none' } }];
  const notes = [
    ...repeats.notes(
      'row',
      (count, at) =>
        `Duplicate times: ${count} with the time of the row before (${at}). All are kept, in file order.`,
    ),
    ...holes
      .notes('gap', (count, at) => `${name} has ${count} (before ${at}). No lag closes a gap.`)
      .map((note) => ({ ...note, choices: asTheyStand })),
  ];
  if (spacing.kind === 'irregular' && gaps.length > 1) notes.unshift(irregularNote(axis, gaps));
  if (spacing.kind === 'opening hours')
    notes.unshift({
      message: `${name} covers only part of each day or week, so the closed hours are skipped: ${plural(spacing.rowsPerDay, 'row')} make a day.`,
    });
  return notes;
}
