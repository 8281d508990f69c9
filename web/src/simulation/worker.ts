// Runs the backdrop's simulation, from the module that the page has already compiled.
import type { BackdropExports } from "../wasm/exports.js";
import { Status } from "../wasm/heap.js";
import { copyStruct, type Reply, type Request } from "./messages.js";

// The simulation calls none of the module's imports, but to word an error.
const NO_IMPORTS = new Proxy({}, { get: () => new Proxy({}, { get: () => () => 0 }) });

let c: BackdropExports;
let buffer: ArrayBufferLike;

async function answer(request: Request): Promise<Reply> {
  if (request.module) {
    const { exports } = await WebAssembly.instantiate(request.module, NO_IMPORTS);
    c = exports as unknown as BackdropExports;
    c._initialize();
  }
  buffer = request.buffer ?? buffer;
  copyStruct(buffer, 0, c.memory.buffer, c.input());
  const status = c.simulate();
  if (status !== Status.Ok) {
    throw new Error(status === Status.ErrorMemory ? "it has no memory" : "it refused its input");
  }
  const snapshot = c.snapshot();
  copyStruct(c.memory.buffer, snapshot, buffer, 0);
  return buffer instanceof ArrayBuffer ? { buffer } : {};
}

onmessage = ({ data }: MessageEvent<Request>) => {
  answer(data).then(
    (reply) => postMessage(reply, { transfer: reply.buffer && [reply.buffer] }),
    ({ message }: Error) => postMessage({ error: message } satisfies Reply),
  );
};
