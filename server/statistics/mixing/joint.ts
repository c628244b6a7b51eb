import { least, max, min } from 'd3-array';
import { countPresent, type Series } from '../series/series';
import { CLASSES } from './classes';
import { coarseCodes, type Coded, MISSING } from './coded';
import { highestOf } from './curve';
import { assemble, estimateMixing, type MixingEstimate } from './estimate';
import { vectorCurve } from './gaussian/vector-curve';
import { mostDependent } from './joint-screen';
import type { Scores } from './scores';
import type { Verdict } from './verdict/diagnosis';

/** A verdict that rules out block sizes for one column rules them out for all. */
const GRAVEST_FIRST: Verdict[] = [
  'nonstationary',
  'periodic',
  'too-short',
  'slow',
  'mixing',
  'independent',
  'constant',
];
/** Values are cut into so few classes that they make at most this many combinations, for a chain to be fitted to. */
const MAX_COMBINATIONS = 20;

/** One categorical series whose value is the combination of the columns' classes. */
function combined(columns: Coded[], bins: number): Series {
  const values = new Float64Array(columns[0].codes.length);
  for (const coded of columns) {
    const { of, size } = coarseCodes(coded, bins);
    coded.codes.forEach((code, t) => (values[t] = code === MISSING ? NaN : values[t] * size + of[code]));
  }
  return { values, runs: columns[0].runs, levels: [] };
}

/**
 * β of several columns as one process. It is no less than that of any column, of their vector autoregression,
 * or of their combined classes, so it is taken as the highest of these.
 */
export function estimateJointly(given: Series[], progress: () => void): MixingEstimate {
  const columns = mostDependent(given, progress);
  const scores: Scores[] = [];
  const singles = columns.map((series) =>
    estimateMixing(series, { progress, keepScores: (kept) => scores.push(kept) }),
  );
  const parts = singles.map(({ curve, sources }) => ({ curve, sources }));

  if (scores.length > 1) {
    const linear = vectorCurve(scores.map(({ level }) => level));
    if (linear) parts.unshift({ curve: linear, sources: ['a vector autoregression'] });
    progress();
    const coded = scores.map((each) => each.coded);
    const bins = Math.floor(MAX_COMBINATIONS ** (1 / coded.length));
    if (
      coded.every(({ discrete }) => discrete) &&
      coded.reduce((size, { shares }) => size * shares.length, 1) <= CLASSES
    ) {
      parts.unshift(estimateMixing(combined(coded, Infinity), { progress }));
    } else if (bins >= 2) {
      parts.push(estimateMixing(combined(coded, bins), { progress }));
    }
  }

  const sources = [...new Set(parts.flatMap((part) => part.sources))];
  const gravity = ({ verdict }: MixingEstimate): number => GRAVEST_FIRST.indexOf(verdict);
  const { diagnosis, checks, season } = singles.reduce((a, b) => (gravity(b) < gravity(a) ? b : a));
  const onlyAcross = diagnosis.verdict === 'independent' && sources.length > 0;
  return assemble({
    n: min(given, countPresent)!,
    diagnosis: onlyAcross ? { verdict: 'mixing' } : diagnosis,
    checks: onlyAcross ? checks.slice(0, -1) : checks,
    rhat: max(singles, ({ rhat }) => rhat) ?? null,
    curve: highestOf(parts.map(({ curve }) => curve)),
    sources,
    season,
    beyondCorrelation: onlyAcross || singles.some((single) => single.beyondCorrelation),
    withinGroups: singles.some((single) => single.withinGroups),
    subpanel: least(
      singles.flatMap(({ subpanel }) => subpanel ?? []),
      ({ rows }) => rows,
    ),
  });
}
