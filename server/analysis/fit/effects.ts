import type { Coefficient, Importance } from '../../contract/reports/fit';
import type { Plot, PlotLayer } from '../../contract/reports/plot';
import { formatNumber, formatTime } from '../../contract/reports/wording';
import type { LinearSummary } from '../../statistics/regression/coefficients';
import { importances, partialDependence } from '../../statistics/regression/importance';
import { type FittedModel, variableOf } from './fitted-model';

const MOST_RANKED = 60;
const EFFECTS = { most: 6, leastImportance: 0.01 };
/** Over a length of this many standard deviations, the kernel cannot tell any two values of an input apart. */
const IGNORED_LENGTH = 1000;

/** Layers drawn against one input, with a date's numbers turned back into dates. */
export function alongInput(
  model: FittedModel,
  input: number,
  layers: PlotLayer[],
): Pick<Plot, 'x' | 'layers'> {
  const { name: label } = model.specification.inputs[input];
  const time = variableOf(model, input)?.time;
  if (!time) return { x: { label, scale: 'linear' }, layers };
  const asDate = (value: number): number => time.origin + value * time.milliseconds;
  return {
    x: { label, scale: 'time' },
    layers: layers.map((layer) => ({ ...layer, x: layer.x.map(asDate) })),
  };
}

export function coefficientsOf(model: FittedModel, linear: LinearSummary | null): Coefficient[] {
  return (linear?.coefficients ?? []).map((coefficient, j) => {
    const time = variableOf(model, j)?.time;
    return { ...coefficient, ...(time && { unit: time.unit, origin: formatTime(time.origin) }) };
  });
}

/** A penalty is mentioned once it moves a coefficient by these shares of its least-squares interval and estimate. */
const SHRUNK = { ofInterval: 0.25, ofEstimate: 0.01 };

export function isShrunk({ estimate, leastSquares }: Coefficient): boolean {
  if (!leastSquares) return false;
  const noticeable = Math.max(
    SHRUNK.ofInterval * (leastSquares.upper - leastSquares.lower),
    SHRUNK.ofEstimate * Math.abs(leastSquares.estimate),
  );
  return Math.abs(estimate - leastSquares.estimate) > noticeable;
}

function effectPlot(model: FittedModel, input: number): Plot {
  const { inputs, targetName, preparation } = model.specification;
  const { name } = inputs[input];
  const { x, y } = partialDependence(model, input);
  return {
    id: `effect-${input}`,
    title: `Effect of ${name}`,
    sentence: `With the other inputs as they are, it moves the mean prediction between ${formatNumber(Math.min(...y))} and ${formatNumber(Math.max(...y))}.`,
    y: { label: preparation.changes.length ? `Change in ${targetName}` : targetName, scale: 'linear' },
    ...alongInput(model, input, [{ label: 'Mean prediction', style: 'line', x, y }]),
  };
}

/** How much each of several inputs matters, and how the important ones act where no coefficient says so. */
export function inputEffects(model: FittedModel): { importances: Importance[]; effects: Plot[] } {
  const { inputs } = model.specification;
  if (inputs.length < 2 || inputs.length > MOST_RANKED) return { importances: [], effects: [] };
  const { lengths } = model.map;
  const ranked = importances(model)
    .map((importance, input) => ({ importance, input }))
    .sort((a, b) => b.importance - a.importance);
  const drawn = lengths ? ranked.filter(({ importance }) => importance >= EFFECTS.leastImportance) : [];
  return {
    importances: ranked.map(({ importance, input }) => ({
      name: inputs[input].name,
      importance,
      ...(lengths && {
        length: lengths[input] < IGNORED_LENGTH && !model.constant[input] ? lengths[input] : null,
      }),
    })),
    effects: drawn.slice(0, EFFECTS.most).map(({ input }) => effectPlot(model, input)),
  };
}
