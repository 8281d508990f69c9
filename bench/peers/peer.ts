/** A library doing the work of one mote-bench case. Each file in cases/ exports `peers`. */
export interface Peer {
  /** The case, as mote-bench names it. */
  name: string;
  /** The npm package that does the work. */
  library: string;
  /** The counts to run when none is given. */
  counts: number[];
  /** Builds the input, untimed, and returns the work to time. */
  prepare(count: number): () => unknown;
}

function mix(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

/** The bits of `mote_random`, so that both sides can build the same input. */
export function randomBits(seed: number, id: number, step: number, purpose: number): number {
  return mix(mix(id) + mix(mix(mix(seed + 0x9e3779b9) + step) + purpose));
}
