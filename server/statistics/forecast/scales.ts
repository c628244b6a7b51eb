/** A scale on which the errors may be more even and the effects additive. */
export interface Scale {
  name: 'plain' | 'log' | 'root';
  to(value: number): number;
  from(scaled: number): number;
}

export const PLAIN: Scale = { name: 'plain', to: (value) => value, from: (scaled) => scaled };
export const LOG: Scale = { name: 'log', to: Math.log, from: Math.exp };
/** For amounts that can be nil, such as counts and rainfall. */
export const ROOT: Scale = { name: 'root', to: Math.sqrt, from: (scaled) => Math.max(0, scaled) ** 2 };

export function onScale({ to }: Scale, values: Float64Array): Float64Array {
  if (to === PLAIN.to) return values;
  const scaled = new Float64Array(values.length);
  for (let t = 0; t < values.length; t++) scaled[t] = to(values[t]);
  return scaled;
}

/** Whether the scale is defined at every value that is present. */
export function admits(scale: Scale, lowest: number): boolean {
  return Number.isFinite(scale.to(lowest));
}
