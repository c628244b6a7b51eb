/** How often a value is above, below or equal to the last one that was not NaN. */
export function directions(values: Float64Array): { rises: number; falls: number; stays: number } {
  let rises = 0;
  let falls = 0;
  let stays = 0;
  let previous = NaN;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value > previous) rises++;
    else if (value < previous) falls++;
    else if (value === previous) stays++;
    if (value === value) previous = value;
  }
  return { rises, falls, stays };
}
