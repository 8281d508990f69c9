// Carries the backdrop's inputs to its worker, and the snapshots back.
import code from "packed:worker";
import { startWorker } from "../start-worker.js";
import type { BackdropExports } from "../wasm/exports.js";
import { Status } from "../wasm/heap.js";
import type { Instance } from "../wasm/instance.js";
import { copyStruct, type Reply, type Request } from "./messages.js";

export interface CourierListener {
  delivered(): void;
  failed(error: unknown): void;
}

export class Courier {
  readonly #instance: Instance<BackdropExports>;
  readonly #signal: AbortSignal;
  readonly #listener: CourierListener;
  #worker?: Worker;
  #buffer?: ArrayBufferLike;
  #isBusy = false;
  /** The page allows no worker, so this thread simulates. */
  #isAlone = false;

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
      !(isPlaying || this.#worker || this.#isAlone) ||
      instance.check(c.takeInput()) !== Status.Ok
    ) {
      return;
    }
    const request: Request = {};
    if (!this.#worker && !this.#isAlone) {
      this.#worker = this.#open();
      request.module = instance.module;
    }
    if (!this.#worker) {
      return this.#simulateHere();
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

  #open(): Worker | undefined {
    const signal = this.#signal;
    let worker: Worker;
    try {
      // Vite and webpack find the file by this form, and give it a new name.
      const file = () => new URL("./worker.js?no-inline", import.meta.url);
      worker = startWorker({ code, file, name: "worker.js", of: "runtime.js" }, signal);
    } catch {
      this.#isAlone = true;
      return undefined;
    }
    const receive = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    const refused = (event: Event) => {
      event.preventDefault();
      worker.terminate();
      this.#worker = undefined;
      this.#isAlone = true;
      this.#simulateHere();
    };
    worker.addEventListener("message", receive, { signal });
    worker.addEventListener("error", refused, { signal });
    signal.addEventListener("abort", () => worker.terminate());
    return worker;
  }

  #simulateHere(): void {
    this.#deliver(() => this.#instance.check(this.#instance.c.simulate()));
  }

  #receive({ buffer, error }: Reply): void {
    const instance = this.#instance;
    this.#deliver(() => {
      if (error !== undefined) {
        throw new Error(`The backdrop's worker failed: ${error}.`);
      }
      this.#buffer = buffer ?? this.#buffer!;
      const snapshot = instance.need(instance.c.snapshot());
      copyStruct(this.#buffer, 0, instance.c.memory.buffer, snapshot);
    });
  }

  #deliver(fillSnapshot: () => void): void {
    try {
      this.#isBusy = false;
      fillSnapshot();
      this.#instance.check(this.#instance.c.putSnapshot());
      this.#listener.delivered();
    } catch (cause) {
      this.#listener.failed(cause);
    }
  }
}
