import { type Cells, cellShares, positionsByCell } from './cells';

/** Writes the later cell of each listed position, and returns how many are not missing. */
function gather(later: Int32Array, positions: Int32Array, missing: number, partners: Int32Array): number {
  let pairs = 0;
  for (let k = 0; k < partners.length; k++) {
    partners[k] = later[positions[k]];
    if (partners[k] !== missing) pairs++;
  }
  return pairs;
}

/** For too many cells to hold a table of pairs: counts the partners of one past cell at a time. */
export function sparseDistance(past: Cells): (later: Int32Array) => number {
  const missing = past.count;
  const shares = cellShares(past);
  const { positions, starts } = positionsByCell(past);
  const partners = new Int32Array(starts[missing]);
  const counts = new Int32Array(missing + 1);
  return (later) => {
    const pairs = gather(later, positions, missing, partners);
    // Summed in counts. A cell's count is cleared at its first visit, and so adds nothing at the others.
    let excess = 0;
    for (let cell = 0; cell < missing; cell++) {
      const end = starts[cell + 1];
      const expected = pairs * shares[cell];
      for (let k = starts[cell]; k < end; k++) counts[partners[k]]++;
      for (let k = starts[cell]; k < end; k++) {
        const other = partners[k];
        if (other === missing) continue;
        const surplus = counts[other] - expected * shares[other];
        // max(0, surplus), without a branch that could not be predicted.
        excess += 0.5 * (surplus + Math.abs(surplus));
        counts[other] = 0;
      }
    }
    return pairs ? excess / pairs : NaN;
  };
}
