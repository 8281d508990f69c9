import { type Bytes, bytesOf } from "../download.js";

export async function compile(bytes: Bytes, name: string): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw new Error(`Cannot compile '${name}': ${(error as Error).message}`, { cause: error });
  }
}

async function gunzip(packed: Bytes): Promise<Bytes> {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** What web/unpack exports. */
interface Unpacker {
  memory: WebAssembly.Memory;
  decode: (packed: number, out: number, size: number, contextBits: number) => void;
  walk: (module: number, size: number, streams: number, joins: boolean) => void;
}

/** The unpacker's own memory is one page, of which it leaves the end free. */
export const HEAP = 65536;

export async function startUnpacker(bytes: Bytes, room: number, name: string) {
  const { exports } = await WebAssembly.instantiate(await compile(bytes, name));
  const { memory, decode, walk } = exports as unknown as Unpacker;
  memory.grow(Math.ceil(room / HEAP));
  return { memory: new Uint8Array(memory.buffer), decode, walk };
}

/** Reads what tools/pack.ts wrote. */
export async function unpack(packed: Bytes, name: string): Promise<Bytes> {
  const sizes = new Uint32Array(packed.buffer, packed.byteOffset, packed.length >> 2).values();
  const next = () => sizes.next().value!;
  const [unpackerSize, size, count] = [next(), next(), next()];
  const start = 12 + 12 * count;
  const unpacker = await gunzip(packed.subarray(start, start + unpackerSize));
  const { memory, decode, walk } = await startUnpacker(unpacker, 2 * size + packed.length, name);
  const streams = new Uint32Array(memory.buffer, HEAP - 4 * count, count);
  let to = HEAP + size;
  let from = to + size;
  memory.set(packed.subarray(start + unpackerSize), from);
  for (let index = 0; index < count; index++) {
    const [length, packedLength] = [next(), next()];
    decode(from, (streams[index] = to), length, next());
    from += packedLength;
    to += length;
  }
  walk(HEAP, size, streams.byteOffset, true);
  return memory.subarray(HEAP, HEAP + size);
}

/**
 * One of the package's modules, which all the scenes on a page share. It comes inside a script,
 * compressed and in base 64, since scripts are the one kind of file that every bundler carries along.
 */
export function packedModule(name: string, load: () => Promise<{ default: string }>) {
  let module: Promise<WebAssembly.Module> | undefined;
  const make = async () => compile(await unpack(bytesOf(atob((await load()).default)), name), name);
  return (): Promise<WebAssembly.Module> =>
    (module ??= make().catch((error) => {
      module = undefined; // so that the next try downloads it again
      throw error;
    }));
}
