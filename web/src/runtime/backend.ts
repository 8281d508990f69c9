// What a session draws with: WebGPU, or where there is none, WebGL 2.
import { gpuImports } from "../gpu/backend.js";
import { borrowDevice } from "../gpu/device.js";
import { Table } from "../gpu/table.js";
import type { Heap } from "../wasm/heap.js";
import type { Pace } from "../webgl/pace.js";

export interface Backend {
  readonly name: "webgpu" | "webgl";
  /** Of a texture, in pixels. */
  readonly maxSide: number;
  /** WebGPU has a table. WebGL has a pace, and is its own `Copier`. */
  readonly table?: Table;
  readonly pace?: Pace;
  imports(heap: Heap, isBackdrop: boolean): Promise<WebAssembly.ModuleImports>;
  /** When it is worth asking again whether the pipelines have compiled. */
  compiled(): Promise<unknown>;
  /** When the frames so far have run. */
  finished(): Promise<unknown>;
}

async function openWebGpu(
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
  onLost: (reason: string) => void,
): Promise<Backend> {
  const table = new Table(await borrowDevice(signal, onLost), canvas);
  signal.addEventListener("abort", () => table.releaseAll());
  return {
    name: "webgpu",
    table,
    maxSide: table.device.limits.maxTextureDimension2D,
    imports: (heap) => Promise.resolve(gpuImports(heap, table)),
    compiled: () => Promise.all(table.compiling),
    finished: () => table.device.queue.onSubmittedWorkDone(),
  };
}

/** `suitsWebGl` is asked only if there is no WebGPU. Aborting the signal frees all that it holds. */
export async function openBackend(
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
  onLost: (reason: string) => void,
  suitsWebGl: () => Promise<boolean>,
): Promise<Backend> {
  try {
    return await openWebGpu(canvas, signal, onLost);
  } catch (error) {
    if ((error as Error).name !== "NotSupportedError" || !(await suitsWebGl())) {
      throw error;
    }
    const { WebGl } = await import("../webgl/backend.js");
    signal.throwIfAborted();
    return new WebGl(canvas, signal, () => onLost("WebGL took its context away."));
  }
}
