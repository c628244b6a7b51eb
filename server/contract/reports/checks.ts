import type { CheckName, CheckResult } from '../../statistics/mixing/verdict/checks';
import type { TextTable } from './parts';
import { formatNumber } from './wording';

/** What each check measures, and how that stands to the threshold in a series that passes. */
const checkWords: Record<CheckName, [measure: string, passes: string]> = {
  variation: ['Range of the values', 'above'],
  values: ['Values', 'at least'],
  pairs: ['Rows that follow another in their series', 'at least'],
  monotone: ['Share of steps in one direction', 'below'],
  events: ['Rows away from the commonest value', 'at least'],
  stuck: ['Longest spell of one value', 'at most'],
  'far-start': ['Start, in half-ranges of the later draws', 'at most'],
  'burn-in': ['Burn-in: log Bayes factor', 'at most'],
  'odd-chain': ['Farthest chain, in standard errors', 'at most'],
  cycle: ['Steady cycle: share of variance', 'at most'],
  'drift-beside-cycle': ['Drift beside the cycle: share of variance', 'at most'],
  drift: ['Trend or shift: log Bayes factor', 'at most'],
  'r-hat': ['R-hat', 'at most'],
  'spread-cycle': ['Cycle in the spread: share of variance', 'at most'],
  'spread-drift': ['Change of spread: log Bayes factor', 'at most'],
  rows: ['Rows', 'at least'],
  'unit-root': ['Order of integration d', 'at most'],
  forgetting: ['Times that it forgets its past', 'at least'],
  dependence: ['Dependence: β(1)', 'above'],
  'long-memory': ['Long memory: d', 'at most'],
};

/** Why the verdict is what it is. */
export function checksTable(checks: CheckResult[]): TextTable {
  return {
    header: ['Check', 'Found', 'To pass', ''],
    rows: checks.map(({ name, statistic, threshold, decisive }) => {
      const [measure, passes] = checkWords[name];
      return [
        measure,
        statistic === null ? 'none' : formatNumber(statistic, Number.isInteger(statistic) ? 15 : 3),
        threshold === null ? '' : `${passes} ${formatNumber(threshold)}`,
        decisive ? 'decides' : 'passed',
      ];
    }),
  };
}
