export type Bytes = Uint8Array<ArrayBuffer>;

export async function download(url: string, signal?: AbortSignal): Promise<Bytes> {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) {
      throw new Error(`the server answered ${response.status}`);
    }
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new Error(`Cannot download '${url}': ${(error as Error).message}.`, { cause: error });
  }
}

export async function compile(bytes: Bytes, url: string): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw new Error(`Cannot compile '${url}': ${(error as Error).message}`, { cause: error });
  }
}

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** One of the package's modules, which all the scenes on a page share. */
export function sharedModule({ href }: URL): Promise<WebAssembly.Module> {
  let module = modules.get(href);
  if (!module) {
    // Not compileStreaming, which fails on servers that give wasm the wrong type.
    module = download(href).then((bytes) => compile(bytes, href));
    modules.set(href, module);
    module.catch(() => modules.delete(href));
  }
  return module;
}
