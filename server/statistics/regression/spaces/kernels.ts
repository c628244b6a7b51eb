export type KernelName = 'gaussian' | 'matern-1.5' | 'matern-2.5';

/** k = (1 + linear·r + quadratic·r²)·exp(−r), where r is stretch·distance/bandwidth, or the square of that. */
export interface Kernel {
  label: string;
  stretch: number;
  squared: boolean;
  linear: number;
  quadratic: number;
  /** Matérn's ν. In D inputs the space is Sobolev's of order ν + D/2. */
  smoothness: number;
}

/** Rasmussen and Williams (2006), eq. 4.9 and 4.17. */
export const kernels: Record<KernelName, Kernel> = {
  gaussian: {
    label: 'Gaussian',
    stretch: Math.SQRT1_2,
    squared: true,
    linear: 0,
    quadratic: 0,
    smoothness: Infinity,
  },
  'matern-1.5': {
    label: 'Matérn 3/2',
    stretch: Math.sqrt(3),
    squared: false,
    linear: 1,
    quadratic: 0,
    smoothness: 1.5,
  },
  'matern-2.5': {
    label: 'Matérn 5/2',
    stretch: Math.sqrt(5),
    squared: false,
    linear: 1,
    quadratic: 1 / 3,
    smoothness: 2.5,
  },
};
