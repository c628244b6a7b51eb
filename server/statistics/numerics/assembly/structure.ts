// AssemblyScript: the loops over rows of the search for structure, which statistics/structure/loops.ts runs.
// They are short and many, so in JavaScript a search would be over before they were compiled.
// Each takes its inputs, then its results, then scratch space. The functions that run them say what they give.
export { despike, fence, magnitudes } from './structure/spikes';
export { bridge, findPeaks, prewhiten, taper } from './structure/periodogram';
export { demodulate, fitHarmonics, highPass, wavesAlong } from './structure/harmonics';
export { amplitudeNoise, smoothingErrors, sumChanges } from './structure/amplitudes';
export { cosineTransform, inverseTransform, stepScores } from './structure/cosines';
