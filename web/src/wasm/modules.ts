import { type Bytes, bytesOf } from "../download.js";

export async function compile(bytes: Bytes, name: string): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw new Error(`Cannot compile '${name}': ${(error as Error).message}`, { cause: error });
  }
}

export function gunzip(packed: Bytes): Promise<Bytes> {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer().then((buffer) => new Uint8Array(buffer));
}

/**
 * One of the package's modules, which all the scenes on a page share. It comes inside a script,
 * compressed and in base 64, since scripts are the one kind of file that every bundler carries along.
 */
export function packedModule(
  name: string,
  load: () => Promise<{ default: string }>,
  unpack: (packed: Bytes) => Bytes | Promise<Bytes>,
) {
  let module: WebAssembly.Module | undefined;
  return async (): Promise<WebAssembly.Module> => {
    module ??= await compile(await unpack(bytesOf(atob((await load()).default))), name);
    return module;
  };
}
