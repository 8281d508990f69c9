// One instance of the library's module, and the way that every call goes into it.
import { download } from "../download.js";
import type { Copier } from "../library/copier.js";
import { Files } from "../library/files.js";
import { refuse } from "../wasm/arguments.js";
import type { LibraryExports } from "../wasm/exports.js";
import { Status } from "../wasm/generated/c.js";
import type { ApiCalls, MoteCalls } from "../wasm/generated/calls.js";
import { Fields } from "../wasm/heap.js";
import { Instance } from "../wasm/instance.js";
import { packedModule } from "../wasm/modules.js";
import { errorOf, MoteError } from "./errors.js";
import type { Resource } from "./resource.js";
import type { Writer } from "./writers.js";

const SCRATCH_SIZE = 65536;
const libraryModule = packedModule("library.wasm", () => import("packed:library"));
const encoder = new TextEncoder();

/** Fails to compile if the object has a key that the struct lacks. */
type Fitting<Given, Key> = [Key] extends [never]
  ? unknown
  : unknown extends Key
    ? unknown
    : { [Other in Exclude<keyof Given, Key>]: never };

export class Core extends Instance<LibraryExports & ApiCalls & MoteCalls> {
  files!: Files;
  /** Aborts with the error that every later call throws. */
  readonly life = new AbortController();
  /** C reports a failure again at the end of its pass and its frame, and JavaScript only once. */
  readonly thrown = new Set<string>();
  #scratch = 0;
  #used = 0;
  readonly #large: number[] = [];

  async start(copier: Copier, gpu: WebAssembly.ModuleImports = {}): Promise<void> {
    this.files = new Files(this, copier, (url) => this.download(url), this.life.signal);
    this.files.addEffect("", {}); // a path with no look's folder is relative to the page
    const module = await libraryModule();
    await this.load(module, {
      gpu,
      files: this.files.imports(),
      env: this.files.sides.imports(module),
    });
    this.#scratch = this.need(this.c.allocate(SCRATCH_SIZE));
  }

  download(url: string) {
    return download(url, new Map(), this.life.signal);
  }

  override lastError(): Error {
    const message = this.heap.text(this.c.error());
    if (this.thrown.size < 1000) {
      this.thrown.add(message);
    }
    return errorOf(this.c.mote_error_status(), message);
  }

  /** For the end of a pass or a frame. */
  checkEnd(status: Status): void {
    if (status > Status.Pending && !this.thrown.has(this.heap.text(this.c.error()))) {
      throw this.lastError();
    }
  }

  /** Throws if a handle carries an error. */
  made(id: bigint): bigint {
    this.check(this.c.mote_check(id));
    return id;
  }

  /** Runs calls into C. The memory that is taken for their arguments lasts until they return. */
  run<Result>(calls: (c: Core["c"]) => Result): Result {
    this.life.signal.throwIfAborted();
    const [used, count] = [this.#used, this.#large.length];
    try {
      return calls(this.c);
    } finally {
      this.#used = used;
      while (this.#large.length > count) {
        this.c.release(this.#large.pop()!);
      }
    }
  }

  /** The same, again and again until the files that they read have come. */
  async patiently<Result>(calls: () => Result): Promise<Result> {
    let result: Result;
    await this.files.patiently(() => (result = this.run(calls)));
    return result!;
  }

  /** Zeroed memory. */
  take(size: number): number {
    if (this.#used + size >= SCRATCH_SIZE) {
      const large = this.need(this.c.allocate(Math.min(size + 1, 2 ** 32 - 1)));
      this.#large.push(large);
      return large;
    }
    const at = this.#scratch + this.#used;
    this.#used += (size + 7) & ~7;
    this.heap.bytes.fill(0, at, at + size);
    return at;
  }

  bytes(given: unknown, name: string): number {
    const bytes = ArrayBuffer.isView(given)
      ? new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
      : given instanceof ArrayBuffer
        ? new Uint8Array(given)
        : refuse(name, given, "a typed array or an ArrayBuffer");
    if (bytes.buffer === this.heap.bytes.buffer) {
      return bytes.byteOffset; // such as a world's vertices, which growing would detach
    }
    const at = this.take(bytes.length + 1);
    this.heap.bytes.set(bytes, at);
    return at;
  }

  text(given: unknown, name: string): number {
    if (typeof given !== "string" || given.includes("\0")) {
      refuse(name, given, "a string with no zero character");
    }
    return this.bytes(encoder.encode(given), name);
  }

  /** Gives the address of a struct, which is new unless `at` has one to change. */
  pack<Key, Given>(
    writer: Writer<Key>,
    given: Given & Fitting<Given, Key>,
    name = "options",
    at = this.take(writer.size),
  ): number {
    writer.write(this, at, given, name);
    return at;
  }

  /** An array of structs. `start` may give each its defaults. */
  list(
    item: Writer<unknown>,
    given: readonly unknown[],
    name: string,
    start?: (at: number) => void,
  ): number {
    const at = this.take(
      item.size * (Array.isArray(given) ? given.length : refuse(name, given, "an array")),
    );
    for (let index = 0; index < given.length; index++) {
      start?.(at + index * item.size);
      item.write(this, at + index * item.size, given[index], `${name}[${index}]`);
    }
    return at;
  }

  /** A struct that a call fills in. */
  out(size: number, fill: (at: number) => unknown): Fields {
    const at = this.take(size);
    fill(at);
    return new Fields(this.heap, at);
  }

  /** A struct that a call points to. */
  view(address: number): Fields {
    return new Fields(this.heap, this.need(address));
  }

  idOf(given: unknown, kind: string, name: string): bigint {
    const resource = given as Resource | undefined;
    if (resource?.[Symbol.toStringTag] !== kind || !resource.core) {
      refuse(name, given, `a ${kind}`);
    }
    if (resource.core !== this) {
      refuse(name, given, "one from the same renderer");
    }
    if (!this.c.mote_alive(resource.id)) {
      const end = kind.endsWith("Pass") ? "has ended" : "was disposed";
      throw new MoteError("handle", `The ${kind}${name && ` given as '${name}'`} ${end}.`);
    }
    return resource.id;
  }
}
