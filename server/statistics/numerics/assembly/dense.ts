// AssemblyScript. Arguments of type usize are byte offsets of f64 arrays; matrices are stored row by row.

export { cholesky, invertLower } from './dense/cholesky';
export { diagonalise } from './dense/eigenvalues';
export { extendPath, gatherLess } from './dense/lags';
export { addGram, addLaggedGram, addLowerProduct, addProduct, multiplyVector } from './dense/products';
export { radialValues } from './dense/radial';
export { reflect, reflectedBasis, tridiagonalise } from './dense/tridiagonal';
export { addCentred, plusScaled } from './dense/vectors';
