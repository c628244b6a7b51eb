import type { Explanation } from './explain';
import { NO_STRUCTURE, type Season, type Structure } from './structure';

/** A structure as reports give it. */
export interface StructureSummary extends Omit<Structure, 'seasons'> {
  /** Periods in rows, without their harmonics. */
  seasons: number[];
  seasonDetails: Season[];
  /** The share of the variance that was removed. Null for a random walk, categories, or if nothing was. */
  explained: number | null;
  /** Of each series of a panel, where the fields above give what was removed from any. Empty for one series. */
  groups: Omit<StructureSummary, 'groups'>[];
}

function summaryOf(structure: Structure, explained: number | null): Omit<StructureSummary, 'groups'> {
  return {
    ...structure,
    seasons: structure.seasons.map(({ period }) => period),
    seasonDetails: structure.seasons,
    explained,
  };
}

export function structureSummary(explanation: Explanation | null): StructureSummary {
  const splits = explanation?.decompositions.length === 1 ? explanation.decompositions[0].splits : [];
  const groups = splits.map((split) => summaryOf(split?.structure ?? NO_STRUCTURE, split?.explained ?? null));
  return {
    ...summaryOf(explanation?.structure ?? NO_STRUCTURE, groups.length === 1 ? groups[0].explained : null),
    groups: groups.length > 1 ? groups : [],
  };
}
