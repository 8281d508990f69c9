/// <reference lib="esnext.disposable" preserve="true" />
import type { Status } from "../wasm/generated/c.js";
import type { Core } from "./core.js";

/** Something that holds memory until it is disposed, or until what it was made from is. */
export abstract class Resource {
  abstract readonly [Symbol.toStringTag]: string;
  /** @internal */
  readonly core: Core;
  /** @internal */
  readonly id: bigint;
  readonly #free?: () => void;

  /** @internal `free` stands in for destroying the handle. */
  constructor(core: Core, id: bigint, free?: () => void) {
    this.core = core;
    this.id = core.made(id);
    this.#free = free;
  }

  get disposed(): boolean {
    return this.core.life.signal.aborted || !this.core.c.mote_alive(this.id);
  }

  /** Frees it, and what was made from it. Doing so again is harmless. */
  dispose(): void {
    if (!this.disposed) {
      (this.#free ?? (() => this.core.c.mote_destroy(this.id)))();
    }
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal Runs calls on the live object. */
  use<Result>(calls: (c: Core["c"], id: bigint, core: Core) => Result): Result {
    const { core } = this;
    return core.run((c) => {
      const id = core.idOf(this, this[Symbol.toStringTag], "");
      try {
        return calls(c, id, core);
      } catch (error) {
        c.mote_object_recall(id); // or its next draw would fail too
        throw error;
      }
    });
  }

  /** @internal The same for a call that gives a status. */
  act(call: (c: Core["c"], id: bigint, core: Core) => Status): this {
    this.use((c, id, core) => core.check(call(c, id, core)));
    return this;
  }

  /** @internal Finishes making it. */
  orDispose(finish: () => unknown): this {
    try {
      finish();
      return this;
    } catch (error) {
      this.dispose();
      throw error;
    }
  }
}

/** @internal For what another object owns. */
export function leaveToOwner(): void {}
