// One run of a scene, on one device. Aborting its signal frees all that it holds.
import { gpuImports } from "../gpu/backend.js";
import { borrowDevice } from "../gpu/device.js";
import { Table } from "../gpu/table.js";
import type { Files } from "../library/files.js";
import { LIGHT_SCHEME, type Listener, type Plan } from "../plan.js";
import { sharedModule } from "../wasm/download.js";
import type { LibraryExports } from "../wasm/exports.js";
import { Instance } from "../wasm/instance.js";
import { Frames } from "./frames.js";
import { Settings } from "./settings.js";

const MOST_TIME = 3600;

function checkOptions({ seed = 0, time = 0, motion = "auto" }: Plan): void {
  if (seed !== seed >>> 0) {
    throw new Error(`The seed is ${seed}; expected a whole number from 0 to ${2 ** 32 - 1}.`);
  }
  if (!(time >= 0 && time <= MOST_TIME)) {
    throw new Error(`The time is ${time}; expected 0 to ${MOST_TIME} seconds.`);
  }
  if (!["auto", "full", "reduced"].includes(motion)) {
    throw new Error(`The motion is '${motion}'; expected auto, full or reduced.`);
  }
}

export class Session {
  settings?: Settings;
  readonly #plan: Plan;
  readonly #signal: AbortSignal;
  readonly #listener: Listener;
  readonly #instance = new Instance<LibraryExports>();
  #files?: Files;
  #frames?: Frames;

  constructor(plan: Plan, signal: AbortSignal, listener: Listener) {
    this.#plan = plan;
    this.#signal = signal;
    this.#listener = listener;
  }

  /** Waits, unless the session ends meanwhile. */
  async #alive<Result>(work: Result): Promise<Awaited<Result>> {
    const result = await work;
    this.#signal.throwIfAborted();
    return result;
  }

  async #patiently(call: () => void): Promise<void> {
    return this.#files ? this.#files.patiently(call) : call();
  }

  /** Gives the seed that the scene asks for. The backdrop has a small module of its own. */
  async #open(gpu: WebAssembly.ModuleImports): Promise<number> {
    const { what } = this.#plan;
    const instance = this.#instance;
    if (typeof what === "string" && what.toLowerCase() === "backdrop") {
      // Bundlers find the file by this form of `new URL`.
      const module = await this.#alive(sharedModule(new URL("./backdrop.wasm", import.meta.url)));
      await instance.load(module, { gpu });
      instance.check(instance.c.open!());
      return 0;
    }
    const { openSource } = await this.#alive(import("../library/source.js"));
    const { files, seed } = await openSource(what, instance, gpu, this.#signal);
    this.#files = files;
    return seed;
  }

  async start(adapter: GPUAdapter): Promise<void> {
    const plan = this.#plan;
    const signal = this.#signal;
    const listener = this.#listener;
    const instance = this.#instance;
    checkOptions(plan);

    // Nothing more is downloaded until there is a device.
    const lost = (reason: string) =>
      listener.failed(new Error(`The GPU device was lost: ${reason}`), true);
    const table = new Table(await this.#alive(borrowDevice(adapter, signal, lost)), plan.canvas);
    signal.addEventListener("abort", () => table.releaseAll());

    const ownSeed = await this.#alive(this.#open(gpuImports(instance.heap, table)));
    const settings = (this.settings = new Settings(plan, instance, this.#files));
    await this.#patiently(() => {
      checkOptions(plan);
      settings.start(plan.seed ?? ownSeed);
      this.#frames = new Frames({ plan, instance, table, settings, signal, listener });
    });
    matchMedia(LIGHT_SCHEME).addEventListener("change", () => this.#followScheme(), { signal });
  }

  #followScheme(): void {
    if (this.settings!.get("theme") !== undefined) {
      this.apply("theme").catch((error) => this.#listener.failed(error));
    }
  }

  /** Gives the scene one of the plan's settings. One that is still starting will read them all. */
  async apply(key: string): Promise<void> {
    const frames = this.#frames;
    try {
      await this.#patiently(() => frames?.changed(this.settings!.apply(key)));
    } catch (error) {
      if (!this.#signal.aborted) {
        this.settings!.revert(key);
        throw error;
      }
    }
  }

  #control(change: () => void): void {
    try {
      checkOptions(this.#plan);
      change();
    } catch (error) {
      this.#listener.failed(error);
    }
  }

  /** The plan's `paused` or `motion` has changed. */
  wake(): void {
    this.#control(() => this.#frames?.wake());
  }

  reseed(): void {
    this.#control(() => {
      if (this.#frames) {
        this.#instance.check(this.#instance.c.reseed(this.#plan.seed!));
        this.#frames.changed(true);
      }
    });
  }
}
