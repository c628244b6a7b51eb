import type { TimeStep } from './inspect';

/** Everything needed to draw one diagnostic, so that views compute nothing. */
export interface Plot {
  id: string;
  title: string;
  /** What the chart says, in one sentence. */
  sentence: string;
  x: PlotAxis;
  y: PlotAxis;
  layers: PlotLayer[];
  /** Labelled vertical lines. */
  markers?: { label: string; x: number }[];
}

export interface PlotAxis {
  label: string;
  /** `time` is in milliseconds since 1970, UTC. */
  scale: 'linear' | 'log' | 'time';
  /** Smaller values are not drawn, as on a log axis they would only add empty decades. */
  floor?: number;
  /** Set where the axis counts rows, so that a tooltip can give the time too. */
  step?: TimeStep | null;
  /** Names for the values 0, 1, ... */
  levels?: string[];
}

export interface PlotLayer {
  label: string;
  style: 'line' | 'dashed' | 'dotted' | 'points';
  /** Which of the palette's colours it takes; the layer's own place unless given. */
  colour?: number;
  x: number[];
  /** A null is a break. */
  y: (number | null)[];
  lower?: number[];
  upper?: number[];
}

/** After Okabe and Ito, so that they stay apart for colour-blind readers. */
export const PALETTES = {
  light: ['#0072b2', '#d55e00', '#009e73', '#b8508c', '#6b6b6b'],
  dark: ['#56b4e9', '#e69f00', '#2fc79c', '#e08fbc', '#a8a8a8'],
};

/** The palettes' colours by their place. */
export const COLOUR = { blue: 0, orange: 1, green: 2, purple: 3, grey: 4 };

/** A line of so many points is drawn thin. */
export const isDense = ({ x }: PlotLayer): boolean => x.length > 400;

export const DASHES: Record<PlotLayer['style'], number[]> = {
  line: [],
  dashed: [6, 4],
  dotted: [2, 3],
  points: [],
};
