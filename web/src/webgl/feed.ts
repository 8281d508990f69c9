// The two kernels of src/backdrop/feed.wgsl, which glide from one snapshot to the next.
import * as C from "../wasm/generated/c.js";
import type { Span } from "./pipeline.js";

const VELOCITY = C.MOTE_BACKDROP_DENSITY_COLUMNS * C.MOTE_BACKDROP_DENSITY_ROWS;
const PARTICLES = VELOCITY + 2 * C.MOTE_BACKDROP_VELOCITY_COLUMNS * C.MOTE_BACKDROP_VELOCITY_ROWS;
const EACH = C.mote_backdrop_particle.SIZE / 4;
const COLOR = C.mote_backdrop_particle.color / 4;

function floatsOf({ buffer, offset, size }: Span): Float32Array {
  return new Float32Array(buffer.bytes.buffer, offset, size / 4);
}

/** `latch` writes over `previous`; `show` writes to the three that modes read. */
export function feed(isLatch: boolean, [blend, previous, next, ...shown]: Span[]): void {
  const [across, down, amount] = floatsOf(blend!) as unknown as [number, number, number];
  const [from, to] = [floatsOf(previous!), floatsOf(next!)];
  [0, VELOCITY, PARTICLES].forEach((start, part) => {
    const end = [VELOCITY, PARTICLES, to.length][part]!;
    const out = isLatch ? from.subarray(start) : floatsOf(shown[part]!);
    for (let at = start; at < end; at++) {
      const field = start === PARTICLES ? (at - start) % EACH : 2;
      const value = field < COLOR ? from[at]! + (to[at]! - from[at]!) * amount : to[at]!;
      out[at - start] = field > 1 ? value : value * (field ? down : across);
    }
    if (!isLatch) {
      shown[part]!.buffer.touch(0, 4 * (end - start));
    }
  });
}
