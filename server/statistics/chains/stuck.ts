import { groupSpans, type Series } from '../series/series';

/** A stretch in which a chain or a sensor repeats one value. */
export interface StuckSpell {
  /** Counted from 0. */
  group: number;
  /** The rows of its group before it. */
  row: number;
  rows: number;
}

export interface LongestSpell {
  spell: StuckSpell;
  /** The rows that a spell may have without being notable. */
  allowed: number;
  /** Its group moves again afterwards. */
  recovers: boolean;
}

/** A shorter spell, in rows or as a share of its group, leaves the figures much as they were. */
const NOTABLE = { rows: 20, share: 0.05 };
/** Times the longest spell that the ordinary rate of repeats would give. Real spells have heavier tails than that. */
const BEYOND_CHANCE = 5;
/** A value that fills more of the other rows than this is a floor or a default, where a series may well rest. */
const USUAL_VALUE = 0.05;

/** The longest spell of one value, and how long one may be. Null where no value repeats, or that value is usual. */
export function longestSpell(series: Series): LongestSpell | null {
  const { values } = series;
  let longest = { group: 0, row: 0, rows: 1, value: NaN, notable: 0, recovers: true };
  let ordinary = 0;
  let spells = 0;
  groupSpans(series).forEach(({ start, end }, group) => {
    const notable = Math.max(NOTABLE.rows, NOTABLE.share * (end - start));
    for (let from = start, to = start + 1; from < end; from = to++) {
      while (to < end && values[to] === values[from]) to++;
      const rows = to - from;
      if (rows > longest.rows)
        longest = { group, row: from - start, rows, value: values[from], notable, recovers: to < end };
      if (rows > notable || Number.isNaN(values[from])) continue;
      ordinary += rows;
      spells++;
    }
  });
  const { value, notable, recovers, ...spell } = longest;
  if (spell.rows === 1) return null;
  const elsewhere = values.reduce((count, each) => count + Number(each === value), -spell.rows);
  if (spells > 0 && elsewhere > USUAL_VALUE * values.length && !series.chains) return null;
  const byChance = spells > 0 ? Math.log(spells) / -Math.log(1 - spells / ordinary) : 0;
  return { spell, recovers, allowed: Math.round(Math.max(notable, BEYOND_CHANCE * byChance)) };
}
