import { range, sum } from 'd3-array';
import { PALETTES, type Plot, type PlotLayer } from '../../contract/reports/plot';
import { formatCount } from '../../contract/reports/wording';
import { rankHistograms } from '../../statistics/chains/rank-histograms';
import { groupSpans, type Series } from '../../statistics/series/series';
import { thinnedForDrawing } from '../thin-for-drawing';

const BINS = 20;
/** The palette's last colour is the neutral one. */
const COLOURS = PALETTES.light.length - 1;
/** Each colour is drawn solid, and then dashed. */
const MOST_DRAWN = 2 * COLOURS;

/** Where there are too many to tell apart, those whose ranks are least even. */
function chainsToDraw(histograms: Float64Array[]): number[] {
  const all = range(histograms.length);
  if (all.length <= MOST_DRAWN) return all;
  const unevenness = histograms.map((shares) => sum(shares, (share) => share * share));
  return all
    .sort((a, b) => unevenness[b] - unevenness[a])
    .slice(0, COLOURS)
    .sort((a, b) => a - b);
}

/** The trace of each chain, and the histograms of their ranks. */
export function chainPlots(column: string, series: Series, names: string[]): Plot[] {
  const spans = groupSpans(series);
  const histograms = rankHistograms(series, BINS);
  const drawn = chainsToDraw(histograms);
  const [noun, nouns, row] = series.chains ? ['chain', 'chains', 'draw'] : ['series', 'series', 'row'];
  const selection =
    drawn.length < spans.length
      ? ` Drawn are the ${drawn.length} least typical of ${formatCount(spans.length)}.`
      : '';
  const layers = (points: (chain: number) => Pick<PlotLayer, 'x' | 'y'>): PlotLayer[] =>
    drawn.map((chain, place) => ({
      label: /^\d+$/.test(names[chain]) ? `${noun} ${names[chain]}` : names[chain],
      style: place < COLOURS ? 'line' : 'dashed',
      colour: place % COLOURS,
      ...points(chain),
    }));

  const traces: Plot = {
    id: `traces ${column}`,
    title: `Traces of ${column}`,
    sentence: `${spans.length > 1 ? `The ${nouns} should overlap, and each` : 'It'} should look the same from start to end.${selection}`,
    x: { label: row, scale: 'linear' },
    y: { label: column, scale: 'linear', levels: series.levels },
    layers: layers((chain) => {
      const { positions, y } = thinnedForDrawing(series.values, [spans[chain]]);
      return { x: positions.map((position) => 1 + position - spans[chain].start), y };
    }),
  };
  if (spans.length < 2) return [traces];

  const edges = range(BINS).flatMap((bin) => [bin, bin + 1].map((edge) => (100 * edge) / BINS));
  const even: PlotLayer = {
    label: 'even',
    style: 'dotted',
    colour: COLOURS,
    x: [0, 100],
    y: [100 / BINS, 100 / BINS],
  };
  const ranks: Plot = {
    id: `ranks ${column}`,
    title: `Ranks of ${column}`,
    sentence: `Where the ${nouns} agree, each is flat. A slope is a shift; a bowl or a dome is another spread.${selection}`,
    x: { label: `rank among all ${row}s (%)`, scale: 'linear' },
    y: { label: `share of the ${noun} (%)`, scale: 'linear' },
    layers: [
      ...layers((chain) => ({
        x: edges,
        y: [...histograms[chain]].flatMap((share) => [100 * share, 100 * share]),
      })),
      even,
    ],
  };
  return [traces, ranks];
}
