import type { Plot, PlotLayer } from '../../contract/reports/plot';
import { formatCount, formatNumber, listed } from '../../contract/reports/wording';
import { withHolesOf } from '../../statistics/series/holes';
import { groupSpans, type Series } from '../../statistics/series/series';
import type { Decomposition } from '../../statistics/structure/decompose';
import type { Split } from '../../statistics/structure/split';
import { sameSeason, type Season } from '../../statistics/structure/structure';
import type { Table } from '../../table/table';
import { traceOf } from '../trace';
import { seasonName } from './structure-words';

/** Of more cycles only the last few are drawn, so that their shape shows. */
const CYCLES_DRAWN = { steady: 8, changing: 40, last: 3 };
const MOST_SEASONS = 6;

/** One part of every group, laid along all positions; NaN for a group that lacks it. Null if all do. */
export function partAlong(
  { splits, remainder }: Decomposition,
  partOf: (split: Split) => Float64Array | null | undefined,
): Float64Array | null {
  const parts = splits.map((split) => split && partOf(split));
  if (!parts.some(Boolean)) return null;
  if (parts.length === 1) return parts[0]!;
  const values = new Float64Array(remainder.values.length).fill(NaN);
  groupSpans(remainder).forEach(({ start }, k) => values.set(parts[k] ?? [], start));
  return values;
}

export function seasonAlong(decomposition: Decomposition, season: Season): Float64Array | null {
  return partAlong(
    decomposition,
    ({ seasons }) => seasons.find((each) => sameSeason(each.season, season))?.values,
  );
}

/** The series with its level, then each season, the spread and the remainder. */
export function structurePlots(
  table: Table,
  name: string,
  series: Series,
  decomposition: Decomposition,
): Plot[] {
  const { structure, splits, remainder } = decomposition;
  const { length } = series.values;
  const plot = (
    id: string,
    title: string,
    sentence: string,
    unit: string,
    lines: Record<string, Float64Array>,
    from = 0,
  ): Plot => {
    const runs = series.runs.flatMap((run) =>
      run.end > from ? [{ ...run, start: Math.max(from, run.start) }] : [],
    );
    const traces = Object.entries(lines).map(([label, part]) => {
      const values = withHolesOf(part, series.values);
      return { label, ...traceOf(table, { values, runs }) };
    });
    const layers = traces.map(({ label, x, y }): PlotLayer => ({ label, style: 'line', x, y }));
    const x: Plot['x'] =
      traces[0].axis === 'time' ? { label: 'Time', scale: 'time' } : { label: 'Row', scale: 'linear' };
    return { id, title, sentence, x, y: { label: unit, scale: 'linear' }, layers };
  };
  const lastCycles = ({ period, changing }: Season): number =>
    splits.length === 1 && length > CYCLES_DRAWN[changing ? 'changing' : 'steady'] * period
      ? Math.floor(length - CYCLES_DRAWN.last * period)
      : 0;

  const level = partAlong(
    decomposition,
    (split) => split.level && (split.structure.log ? split.level.map(Math.exp) : split.level),
  );
  const shifts =
    splits.length === 1 && structure.shifts.length
      ? ` It shifts after ${listed(structure.shifts.map(formatCount), 5)} rows.`
      : '';
  const walkAlone = structure.differenced && !structure.seasons.some(({ inLevel }) => inLevel);
  const top =
    level && !walkAlone
      ? plot(
          'series',
          'The series and its level',
          `The level is the series without its seasons${structure.differenced ? '' : ' and remainder'}.${shifts}`,
          name,
          { [name]: series.values, Level: level },
        )
      : plot('series', 'The series', 'As recorded.', name, { [name]: series.values });
  top.y.levels = series.levels?.slice(0, 40);

  const seasons = structure.seasons.slice(0, MOST_SEASONS).flatMap((season, k) => {
    const values = seasonAlong(decomposition, season);
    if (!values) return [];
    const from = lastCycles(season);
    const sentence = `${season.changing ? 'Slowly changing' : 'Steady'}, ${formatNumber(season.period, 5)} rows long.${from ? ` The last ${CYCLES_DRAWN.last} cycles are drawn.` : ''}`;
    return [
      plot(
        `season ${k + 1}`,
        `Season: ${seasonName(season)}`,
        sentence,
        structure.log ? `log ${name}` : name,
        { Season: values },
        from,
      ),
    ];
  });

  const spread = partAlong(decomposition, (split) => split.spread);
  const longest = structure.seasons.findLast(({ inSpread }) => inSpread);
  const ranked = splits.some((split) => split?.ranked);
  return [
    top,
    ...seasons,
    ...(spread
      ? [
          plot(
            'spread',
            'Spread',
            'The remainder is divided by this.',
            'Factor',
            { Spread: spread },
            longest && !structure.spreadTrend ? lastCycles(longest) : 0,
          ),
        ]
      : []),
    plot(
      'remainder',
      'Remainder',
      `β and the block sizes are of this.${ranked ? ' Each value is scored among those expected at its time, with ties in random order.' : ''}`,
      ranked ? 'Normal score' : 'Remainder',
      { Remainder: remainder.values },
    ),
  ];
}
