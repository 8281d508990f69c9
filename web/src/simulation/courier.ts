// Carries the backdrop's inputs to its worker, and the snapshots back.
import type { BackdropExports } from "../wasm/exports.js";
import { Status } from "../wasm/heap.js";
import type { Instance } from "../wasm/instance.js";
import { copyStruct, type Reply, type Request } from "./messages.js";

export interface CourierListener {
  delivered(): void;
  failed(error: unknown): void;
}

function startWorker(signal: AbortSignal): Worker {
  if (new URL(import.meta.url).origin === origin) {
    // Bundlers find the file by this form.
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  }
  // From a CDN. A worker must come from the page's origin, but it may import from any.
  const code = `import ${JSON.stringify(import.meta.resolve("./worker.js"))}`;
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  return new Worker(url, { type: "module" });
}

export class Courier {
  readonly #instance: Instance<BackdropExports>;
  readonly #signal: AbortSignal;
  readonly #listener: CourierListener;
  #worker?: Worker;
  #buffer?: ArrayBufferLike;
  #isBusy = false;

  constructor(instance: Instance<BackdropExports>, signal: AbortSignal, listener: CourierListener) {
    this.#instance = instance;
    this.#signal = signal;
    this.#listener = listener;
  }

  /** After a frame. A backdrop that has never moved needs no worker. */
  send(isPlaying: boolean): void {
    const instance = this.#instance;
    const { c } = instance;
    if (
      this.#isBusy ||
      !(isPlaying || this.#worker) ||
      instance.check(c.takeInput()) !== Status.Ok
    ) {
      return;
    }
    const request: Request = {};
    if (!this.#worker) {
      this.#worker = this.#open();
      request.module = instance.module;
    }
    const capacity = c.snapshotCapacity();
    if (!this.#buffer || this.#buffer.byteLength < capacity) {
      this.#buffer = crossOriginIsolated
        ? new SharedArrayBuffer(capacity)
        : new ArrayBuffer(capacity);
      request.buffer = this.#buffer;
    }
    const buffer = this.#buffer;
    copyStruct(c.memory.buffer, c.input(), buffer, 0);
    this.#isBusy = true;
    if (buffer instanceof ArrayBuffer) {
      this.#worker.postMessage({ ...request, buffer }, [buffer]);
    } else {
      this.#worker.postMessage(request);
    }
  }

  #open(): Worker {
    const worker = startWorker(this.#signal);
    const options = { signal: this.#signal };
    worker.addEventListener(
      "message",
      ({ data }: MessageEvent<Reply>) => this.#receive(data),
      options,
    );
    const refused = (event: Event) => {
      event.preventDefault();
      const cause = (event as Partial<ErrorEvent>).message ?? "its script cannot be downloaded";
      this.#listener.failed(new Error(`The backdrop's worker failed: ${cause}.`));
    };
    worker.addEventListener("error", refused, options);
    this.#signal.addEventListener("abort", () => worker.terminate());
    return worker;
  }

  #receive({ buffer, error }: Reply): void {
    const instance = this.#instance;
    try {
      if (error !== undefined) {
        throw new Error(`The backdrop's worker failed: ${error}.`);
      }
      this.#isBusy = false;
      this.#buffer = buffer ?? this.#buffer!;
      const snapshot = instance.need(instance.c.snapshot());
      copyStruct(this.#buffer, 0, instance.c.memory.buffer, snapshot);
      instance.check(instance.c.putSnapshot());
      this.#listener.delivered();
    } catch (cause) {
      this.#listener.failed(cause);
    }
  }
}
