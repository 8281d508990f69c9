// The two system calls that a user's own scene may want: the time, and printf.
import type { Heap } from "../wasm/heap.js";

export function systemImports(heap: Heap) {
  const decoder = new TextDecoder();
  let unfinished = "";
  return {
    clock_time_get(clock: number, _precision: bigint, out: number): number {
      const milliseconds = clock === 0 ? Date.now() : performance.now();
      heap.view.setBigUint64(out, BigInt(Math.round(milliseconds * 1e6)), true);
      return 0;
    },

    fd_write(_file: number, pieces: number, count: number, written: number): number {
      let total = 0;
      for (let at = pieces; at < pieces + 8 * count; at += 8) {
        const start = heap.view.getUint32(at, true);
        const size = heap.view.getUint32(at + 4, true);
        unfinished += decoder.decode(heap.bytes.subarray(start, start + size), { stream: true });
        total += size;
      }
      const lines = unfinished.split("\n");
      unfinished = lines.pop()!;
      lines.forEach((line) => console.log("%s", line));
      heap.putWord(written, total);
      return 0;
    },
  };
}
