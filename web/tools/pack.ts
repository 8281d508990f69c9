// Packs a wasm module, as src/wasm/modules.ts unpacks it. The result has three 32-bit sizes: the
// unpacker's, the module's and the number of streams. Each stream adds three more: its size, its
// packed size and LZMA's `lc`. The unpacker (web/unpack), gzipped, and the streams follow.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { HEAP, startUnpacker } from "../src/wasm/modules.js";
import { WASM, WEB_DEPS } from "./paths.js";

const MAX_STREAMS = 16;

// Emscripten brings Python, and with it liblzma. This writes the best `lc`, and then its stream.
const LZMA = `
import lzma, sys
data = sys.stdin.buffer.read()
def packed(lc):
    options = dict(id=lzma.FILTER_LZMA1, lc=lc, pb=0, nice_len=273, dict_size=len(data) + 4096)
    return bytes([lc]) + lzma.compress(data, lzma.FORMAT_RAW, filters=[options])
sys.stdout.buffer.write(min(map(packed, range(5)), key=len))`;

async function split(unpacker: Buffer<ArrayBuffer>, module: Uint8Array): Promise<Uint8Array[]> {
  const { length } = module;
  const { memory, walk } = await startUnpacker(unpacker, (MAX_STREAMS + 1) * length, "unpack.wasm");
  const starts = Array.from({ length: MAX_STREAMS }, (_, index) => HEAP + (index + 1) * length);
  const places = new Uint32Array(memory.buffer, HEAP - 4 * MAX_STREAMS, MAX_STREAMS);
  places.set(starts);
  memory.set(module, HEAP);
  walk(HEAP, length, places.byteOffset, false);
  const count = starts.findLastIndex((start, index) => places[index]! > start) + 1;
  return starts.slice(0, count).map((start, index) => memory.subarray(start, places[index]));
}

export async function pack(module: Uint8Array): Promise<Buffer<ArrayBuffer>> {
  const unpacker = readFileSync(join(WASM, "unpack.wasm"));
  const streams = await split(unpacker, module);
  const gzipped = gzipSync(unpacker, { level: 9 });
  const sizes = [gzipped.length, module.length, streams.length];
  const packed = streams.map((input) => {
    const output = execFileSync(join(WEB_DEPS, "emscripten/bin/python3"), ["-c", LZMA], { input });
    sizes.push(input.length, output.length - 1, output[0]!);
    return output.subarray(1);
  });
  return Buffer.concat([new Uint8Array(Uint32Array.from(sizes).buffer), gzipped, ...packed]);
}
