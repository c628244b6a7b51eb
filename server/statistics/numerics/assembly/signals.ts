// AssemblyScript. A signal is the byte offset of an f32 array, with spare room after its end.
// A list of signals is the byte offset of a u32 array of theirs.

export { addProducts, project } from './signals/products';
export { tally } from './signals/tally';
export { accumulate, addDistance, multiply, standardise } from './signals/transforms';
