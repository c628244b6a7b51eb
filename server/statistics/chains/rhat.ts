import { max } from 'd3-array';
import { rankNormalised } from '../numerics/normal-scores';
import { quantileOf } from '../numerics/quantile';
import { type Ranking, rankingOf } from '../numerics/ranks';
import { asNumbers } from '../series/as-numbers';
import type { Series } from '../series/series';
import { halves, variances } from './split';

/** Vehtari et al. (2021) ask for R-hat below this. */
export const RHAT_ADVISED = 1.01;
/** Chains that each hold one value have no finite R-hat. It is reported as this, which JSON can carry. */
const LARGEST_RHAT = 1e6;

function rankRhat(series: Series, ranking: Ranking): number {
  const { within, pooled } = variances(rankNormalised(series.values.length, ranking), halves(series));
  return Math.min(LARGEST_RHAT, Math.sqrt(pooled / within));
}

/**
 * The larger of the split R-hat of the ranks and of the folded ranks (Vehtari et al. 2021, §4.2); for categories,
 * the largest over the commonest ones. Null where no half of a chain has two values, or none differ.
 */
export function splitRhat(series: Series, ranking: Ranking): number | null {
  const ratios = asNumbers(series).flatMap((each) => {
    const own = each === series ? ranking : rankingOf(each.values);
    const median = quantileOf(each.values, own, 0.5);
    const folded = rankingOf(each.values.map((value) => Math.abs(value - median)));
    return [rankRhat(each, own), rankRhat(each, folded)];
  });
  return max(ratios) ?? null;
}
