import { longestRun } from '../../series/series';
import { cycleOfPeriod } from '../../structure/seasons/cycle';
import { showsSeason } from '../../structure/seasons/fit-season';
import { commonPeriod, fundamentalPeriod } from '../../structure/seasons/fundamental';
import { screenedLines } from '../../structure/seasons/periodogram';
import type { CorrelationPeak } from '../correlation-peak';
import type { Centred } from '../gaussian/burg';
import type { BatchMeans } from './batch-means';
import { type SpectralLine, spectralLines } from './spectral-lines';

export interface Season extends Pick<SpectralLine, 'share' | 'steady'> {
  /** In rows. */
  period: number;
  /** Its phase drifts, as that of sunspots does, which makes it memory. */
  drifts?: boolean;
}

/** Fewer rows leave a line no neighbours in the periodogram. */
const FEWEST_ROWS = 16;
/** The lines that a season must explain: those with this share of the strongest one's variance. */
const STRONG_LINE = 0.1;
/** What the autocorrelation of a slow cycle shows, and that of a wandering level seldom does. */
const SLOW_CYCLE = { height: 0.45, swing: 0.8, cycles: 2.8, share: 0.1 };
/** A cycle that loses its phase more often than this within the series is memory. */
const MOST_LOSSES_OF_PHASE = 25;
/** The correlation half a turn apart, and the half turns that the series must hold. A walk's trough is at a third of its length. */
const OSCILLATION = { trough: -0.3, swings: 20 };
/** Two periods within this log ratio are one cycle, found in two ways. */
const SAME_PERIOD = 0.1;
/** With fewer cycles, a resonance is as narrow in the periodogram as a steady cycle is. */
const SHARP_FROM_CYCLES = 40;
/** A sharp peak of the autocorrelation is put down to a smooth cycle that has this much of its height. */
const EXPLAINS_PEAK = 0.4;

/** The strongest line may be a harmonic of the season. */
function seasonOfLines(lines: SpectralLine[], n: number): Season {
  const [top] = lines;
  const strong = lines.filter(({ share }) => share > STRONG_LINE * top.share);
  return {
    period: commonPeriod(top, strong, n) ?? fundamentalPeriod(top, strong, n),
    share: top.share,
    steady: strong.some(({ steady }) => steady),
  };
}

/** A strong cycle of which the series holds few, so that it is as good as steady: the correlation swings back. */
function slowCycle({ means, rowsPerBatch, variance, correlogram }: BatchMeans): Season | null {
  if (variance <= SLOW_CYCLE.share) return null;
  const { correlations } = correlogram();
  const down = correlations.findIndex((rho) => rho < 0);
  const up = correlations.findIndex((rho, lag) => lag > down && rho > 0);
  if (down < 2 || up < 0) return null;
  let peak = up;
  for (let lag = up; lag < correlations.length && correlations[lag] > 0; lag++) {
    if (correlations[lag] > correlations[peak]) peak = lag;
  }
  const height = correlations[peak];
  const trough = Math.min(...correlations.subarray(down, up));
  const lossesOfPhase = (-Math.log(height) * means.length) / peak;
  const share = height * variance;
  const lasts =
    height > SLOW_CYCLE.height &&
    height - trough > SLOW_CYCLE.swing &&
    means.length > SLOW_CYCLE.cycles * peak &&
    lossesOfPhase < MOST_LOSSES_OF_PHASE;
  return lasts && share > SLOW_CYCLE.share ? { period: peak * rowsPerBatch, share, steady: true } : null;
}

/** Whether the level swings to its other side so regularly, and so soon, as no random walk does. */
export function swingsBack({ means, variance, correlogram }: BatchMeans): boolean {
  if (variance <= -OSCILLATION.trough) return false;
  const reach = Math.floor(means.length / OSCILLATION.swings);
  return Math.min(...correlogram().correlations.subarray(0, reach + 1)) * variance < OSCILLATION.trough;
}

/** Phase is lost at a break, so lines are looked for in the longest run. */
export function smoothSeason({ values, runs }: Centred, batches: BatchMeans): Season | null {
  const { start, end } = longestRun(runs);
  const scores = values.subarray(start, end);
  const lines = scores.length >= FEWEST_ROWS ? screenedLines(scores, spectralLines) : [];
  const line = lines.length ? seasonOfLines(lines, scores.length) : null;
  const cycle = slowCycle(batches);
  const same = line && cycle && Math.abs(Math.log(line.period / cycle.period)) < SAME_PERIOD;
  const found = line && (!cycle || same || line.share > cycle.share) ? line : cycle;
  const sharp = found === line && line?.steady && lines[0].cycles > SHARP_FROM_CYCLES;
  if (!found || sharp) return found;
  const keepsPhase = showsSeason(scores, cycleOfPeriod(found.period, scores.length), 'picked');
  return keepsPhase
    ? { ...found, steady: found.steady || Boolean(same) }
    : { ...found, steady: false, drifts: true };
}

/** A sharp cycle spreads over many faint lines. So does a correlation peak that fades, whose lines are then no season. */
export function seasonBeside(smooth: Season | null, peak: CorrelationPeak | null): Season | null {
  if (!peak || (smooth && smooth.share > EXPLAINS_PEAK * peak.size)) return smooth;
  return peak.survival === 1 ? { period: peak.lag, share: peak.size, steady: true } : null;
}
