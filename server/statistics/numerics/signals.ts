import compiled from './compiled/signals';
import { padded } from './dense';
import type { Span } from './span';
import { type Workspace, workspaceOf } from './webassembly';

/** The address of a single-precision series in the module's memory. */
export type Signal = number;

/** The functions of assembly/signals/, which documents them. */
type Loops = Record<
  'standardise' | 'multiply' | 'addDistance' | 'accumulate' | 'addProducts' | 'project' | 'tally',
  (...parameters: number[]) => void
>;

/** Zeros before and after each signal, so that it can be shifted this many rows either way. */
const MARGIN = 64;
const LONGEST_LIST = 256;
const MOST_WEIGHTS = 8192;

const withWorkspace = workspaceOf<Loops>(compiled);

/** The signal whose row t is this one's row t + rows. */
export const shifted = (signal: Signal, rows: number): Signal =>
  signal + rows * Float32Array.BYTES_PER_ELEMENT;

/** A score of two lists of signals: origin + Σ cross·u·v + square·(u² + v²). */
export interface QuadraticScore {
  origin: number;
  terms: { cross: number; square: number }[];
}

/** Signals of one length, and the hot loops over them. The length and all spans' ends are multiples of 4. */
export class Signals {
  private readonly loops: Loops;
  private readonly lists: Uint32Array[];
  private readonly weights: Float32Array;
  private readonly sums: Float64Array;
  private readonly histogram: Float32Array;

  constructor(
    private readonly workspace: Workspace<Loops>,
    readonly length: number,
  ) {
    this.loops = workspace.exports;
    this.lists = [0, 1].map(() => workspace.allocate(Uint32Array, LONGEST_LIST));
    this.weights = workspace.allocate(Float32Array, MOST_WEIGHTS);
    this.sums = workspace.allocate(Float64Array, MOST_WEIGHTS);
    this.histogram = workspace.allocate(Float32Array, LONGEST_LIST);
  }

  /** Zeros. The array's `byteOffset` is the signal. */
  create(): Float32Array {
    return this.workspace.allocate(Float32Array, this.length + 2 * MARGIN).subarray(MARGIN, -MARGIN);
  }

  /** Room for the first row of `each` partners of each four rows. */
  createPartners(each: number): Int32Array {
    return this.workspace.allocate(Int32Array, (each * this.length) / 4);
  }

  /** Rescales in place, as the next three do their results, to mean 0 and variance 1. */
  standardised(signal: Signal): Signal {
    this.loops.standardise(signal, this.length);
    return signal;
  }

  product(a: Signal, b: Signal): Signal {
    const out = this.create().byteOffset;
    this.loops.multiply(out, a, b, this.length);
    return this.standardised(out);
  }

  /** Σ weight·|a − factor·b|. */
  distances(a: Signal, b: Signal, terms: { weight: number; factor: number }[]): Signal {
    const out = this.create().byteOffset;
    for (const { weight, factor } of terms) this.loops.addDistance(out, weight, a, factor, b, this.length);
    return this.standardised(out);
  }

  /** It keeps the share `keep` at each row, stays within ±limit, and runs backwards if `step` is −1. */
  runningSum(signal: Signal, keep: number, limit: number, step: number): Signal {
    const out = this.create().byteOffset;
    this.loops.accumulate(out, signal, keep, limit, step, this.length);
    return this.standardised(out);
  }

  /** Σ weight·a[i]·b[j] over the spans, row by row. */
  products(a: Signal[], b: Signal[], weight: Signal, spans: Span[]): Float64Array[] {
    const stride = padded(b.length);
    this.lists[0][a.length] = a[0];
    this.lists[1].fill(b[0], 0, stride);
    const [left, right] = this.listed(a, b);
    this.sums.fill(0, 0, (a.length + 1) * stride);
    for (const { start, end } of spans)
      this.loops.addProducts(this.sums.byteOffset, left, a.length, right, stride, weight, start, end);
    return a.map((_, i) => this.sums.slice(i * stride, i * stride + b.length));
  }

  /** Writes weighted sums of the inputs, with their tails drawn in. `weights` has a row for each output. */
  project(outputs: Signal[], inputs: Signal[], weights: Float64Array, { start, end }: Span): void {
    const [to, from] = this.listed(outputs, inputs);
    this.weights.set(weights);
    this.loops.project(to, outputs.length, from, inputs.length, this.weights.byteOffset, start, end);
  }

  /** The weighted histogram of the score of each row of u with its partners in v. Bin k holds scores from k to k + 1. */
  tally(
    [u, v]: Signal[][],
    { origin, terms }: QuadraticScore,
    { partners, weight, bins }: { partners: Int32Array; weight: Signal; bins: number },
    { start, end }: Span,
  ): Float32Array {
    const [left, right] = this.listed(u, v);
    terms.forEach(({ cross, square }, k) => {
      this.weights[2 * k] = cross;
      this.weights[2 * k + 1] = square;
    });
    const out = this.histogram.fill(0, 0, bins).byteOffset;
    const form = this.weights.byteOffset;
    this.loops.tally(
      out,
      bins,
      left,
      right,
      terms.length,
      form,
      origin,
      partners.byteOffset,
      (4 * partners.length) / this.length,
      weight,
      start,
      end,
    );
    return this.histogram.slice(0, bins);
  }

  private listed(first: Signal[], second: Signal[]): number[] {
    this.lists[0].set(first);
    this.lists[1].set(second);
    return [this.lists[0].byteOffset, this.lists[1].byteOffset];
  }
}

/** Lends `work` room for `count` signals of at least `rows` rows. */
export function withSignals<T>(rows: number, count: number, work: (signals: Signals) => T): T {
  const length = padded(rows);
  const bytes = count * 4 * (length + 3 * MARGIN) + 16 * MOST_WEIGHTS;
  return withWorkspace(bytes, (workspace) => work(new Signals(workspace, length)));
}
