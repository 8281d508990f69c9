// A module with a GPU: frames, what is lent to it, and waiting.
import { gpuImports } from "../gpu/backend.js";
import { Table } from "../gpu/table.js";
import { copierOf } from "../library/copier.js";
import { callable } from "../wasm/arguments.js";
import { type MtObjectKind, Status } from "../wasm/generated/c.js";
import { Core } from "./core.js";

export class Device extends Core {
  table!: Table;
  /** The renderer's handle. */
  gpu = 0n;
  /** Made when they are first needed. */
  sorter?: bigint;
  scanner?: bigint;
  /** Called before each frame is opened. */
  readonly beforeFrame = new Set<() => void>();
  #lent?: object;
  readonly #mappings = new Set<Promise<unknown>>();

  async open(device: GPUDevice): Promise<void> {
    const table = (this.table = new Table(device));
    const imports = gpuImports(this.heap, table);
    this.life.signal.addEventListener("abort", () => table.releaseAll());
    await this.start(copierOf(table), {
      ...imports,
      create: (object: number, kind: MtObjectKind, ...rest: [number, number, number, number]) => {
        table.entries[object] = { handle: this.#lent };
        return this.#lent ? Status.Ok : imports.create(object, kind, ...rest);
      },
      map: (buffer: number) => {
        imports.map(buffer);
        const task = table.entries[buffer]!.task!;
        this.#mappings.add(task);
        void task.then(() => this.#mappings.delete(task));
      },
    });
    this.gpu = this.run((c) => this.made(c.mote_renderer_create(0)));
  }

  /** Makes a handle whose object is the page's own. */
  lend(object: object, borrow: () => bigint): bigint {
    this.#lent = object;
    try {
      return borrow();
    } finally {
      this.#lent = undefined;
    }
  }

  /** Runs calls in the open frame, or else in one of their own. */
  frame<Result>(record: (c: Core["c"]) => Result): Result {
    return this.run((c) => {
      if (c.mote_frame_is_open(this.gpu)) {
        return record(c);
      }
      this.beforeFrame.forEach((prepare) => prepare());
      this.thrown.clear();
      this.check(c.mote_frame_begin(this.gpu));
      return this.closing(
        () => record(c),
        () => c.mote_frame_end(this.gpu),
      );
    });
  }

  /** Ends a frame or a pass, whatever its contents throw. They may also dispose of the renderer. */
  closing<Result>(record: () => Result, end: () => Status): Result {
    const close = () => (this.life.signal.aborted ? Status.Ok : end());
    let result: Result;
    try {
      result = record();
    } catch (error) {
      close();
      throw error;
    }
    this.checkEnd(close());
    return result;
  }

  /** Throws an error that the browser found after its call had returned. */
  poll(): Status {
    return this.run((c) => this.check(c.mote_renderer_poll(this.gpu)));
  }

  /** Asks until the answer is not "pending". A frame that is open now has ended by the first. */
  async until(ask: () => Status): Promise<void> {
    await Promise.resolve();
    while (this.run(() => this.check(ask())) === Status.Pending) {
      const tasks = [...this.#mappings, ...this.table.compiling];
      await (tasks.length > 0 ? Promise.race(tasks) : new Promise((later) => setTimeout(later, 4)));
    }
  }

  /** Resolves once the pipelines that a call asked for are made. */
  compiled(): Promise<void> {
    return this.until(() => this.c.mote_renderer_poll(this.gpu));
  }

  async read(readback: bigint, size: number): Promise<ArrayBuffer> {
    this.made(readback);
    let bytes: Uint8Array<ArrayBuffer>;
    try {
      await this.until(() => {
        const at = this.take(size);
        const status = this.c.mote_readback_poll(readback, at, size);
        bytes = this.heap.bytes.slice(at, status === Status.Ok ? at + size : at);
        return status;
      });
    } finally {
      if (!this.life.signal.aborted) {
        this.c.mote_destroy(readback);
      }
    }
    return bytes!.buffer;
  }
}

/** A callback that returns a promise would go on recording after its frame had ended. */
export function callNow<Given, Result>(record: (given: Given) => Result, given: Given): Result {
  const result = callable(record, "record")(given);
  if (result instanceof Promise) {
    throw new TypeError("'record' gave a promise; expected a function that does not await.");
  }
  return result;
}
