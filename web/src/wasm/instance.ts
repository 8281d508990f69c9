import type { HostExports, ModuleExports } from "./exports.js";
import { format } from "./format.js";
import { Heap, Status } from "./heap.js";

const encoder = new TextEncoder();
const NOT_IMPLEMENTED = 52; // WASI's ENOSYS

/** An instance of a module, with its own memory. */
export class Instance<Exports extends ModuleExports = HostExports> {
  readonly heap = new Heap();
  module!: WebAssembly.Module;
  c!: Exports;

  /** Imports that are not given do nothing, and say so. */
  async load(module: WebAssembly.Module, imports: WebAssembly.Imports = {}): Promise<this> {
    // For web/wasm/borrowed.c.
    imports.Math = Math as unknown as WebAssembly.ModuleImports;
    imports.text = {
      toNumber: (address: number) => Number(this.heap.text(address)),
      format: format.bind(null, this.heap),
    };
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      (imports[group] ??= {})[name] ??= () => NOT_IMPLEMENTED;
    }
    const { exports } = await WebAssembly.instantiate(module, imports);
    if (!("allocate" in exports)) {
      throw new Error("The module is not a scene; expected one made by mote_add_web_scene.");
    }
    this.module = module;
    this.c = exports as unknown as Exports;
    this.heap.memory = this.c.memory;
    this.c._initialize();
    return this;
  }

  lastError(): Error {
    return new Error(this.heap.text(this.c.error()));
  }

  /** Throws if the status is an error. */
  check(status: Status): Status {
    if (status > Status.Pending) {
      throw this.lastError();
    }
    return status;
  }

  /** Throws if a call gave NULL. */
  need(address: number): number {
    if (!address) {
      throw this.lastError();
    }
    return address;
  }

  /** Copies bytes or text in, with a terminator. The caller releases them. */
  copyIn(data: ArrayLike<number> | string): number {
    if (typeof data === "string" && data.includes("\0")) {
      throw new Error("The text has a zero character in it.");
    }
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    const address = this.need(this.c.allocate(bytes.length + 1));
    this.heap.bytes.set(bytes, address);
    return address;
  }

  /** Lends strings to a call: their addresses, and that of an array of them. */
  withTexts<Result>(
    texts: (string | undefined)[],
    call: (addresses: number[], array: number) => Result,
  ): Result {
    const addresses: number[] = [];
    const array = this.need(this.c.allocate(4 * texts.length + 4));
    try {
      for (const text of texts) {
        const address = text === undefined ? 0 : this.copyIn(text);
        this.heap.putWord(array + 4 * addresses.length, address);
        addresses.push(address);
      }
      return call(addresses, array);
    } finally {
      [...addresses, array].forEach((address) => this.c.release(address));
    }
  }

  /** Calls an export whose first arguments are strings. */
  call<Result>(target: (...addresses: number[]) => Result, ...texts: string[]): Result {
    return this.withTexts(texts, (addresses) => target(...addresses));
  }
}
