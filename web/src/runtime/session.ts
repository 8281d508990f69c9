// One run of a scene, on one device. Aborting its signal frees all that it holds.
import { gpuImports } from "../gpu/backend.js";
import { borrowDevice } from "../gpu/device.js";
import { Table } from "../gpu/table.js";
import type { Ear } from "../library/ear.js";
import type { Files } from "../library/files.js";
import type { PageStyle } from "../page-style.js";
import { checkOptions, type Listener, type Plan } from "../plan.js";
import type { LibraryExports } from "../wasm/exports.js";
import { Instance } from "../wasm/instance.js";
import { gunzip, packedModule } from "../wasm/modules.js";
import { Frames } from "./frames.js";
import { givesBirth, MotionPreference } from "./motion.js";
import { Settings } from "./settings.js";

const backdropModule = packedModule("backdrop.wasm", () => import("packed:backdrop"), gunzip);

/** An option that is wrong is dropped, so that the next try starts without it. */
function takeOptions(plan: Plan): void {
  for (const name of ["seed", "time", "motion"] as const) {
    try {
      checkOptions({ [name]: plan[name] });
    } catch (error) {
      plan[name] = undefined;
      throw error;
    }
  }
}

export class Session {
  settings?: Settings;
  frames?: Frames;
  readonly #plan: Plan;
  readonly #style: PageStyle;
  readonly #signal: AbortSignal;
  readonly #listener: Listener;
  readonly #instance = new Instance<LibraryExports>();
  #files?: Files;
  #ear?: Ear;
  #ownSeed = 0;

  constructor(plan: Plan, style: PageStyle, signal: AbortSignal, listener: Listener) {
    this.#style = style;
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

  async #patiently(call: () => unknown): Promise<void> {
    await (this.#files ? this.#files.patiently(call) : call());
  }

  /** Gives the seed that the scene asks for. The backdrop has a small module of its own. */
  async #open(table: Table): Promise<number> {
    const { what } = this.#plan;
    const instance = this.#instance;
    const gpu = gpuImports(instance.heap, table);
    if (typeof what === "string" && what.toLowerCase() === "backdrop") {
      await instance.load(await this.#alive(backdropModule()), { gpu });
      instance.check(instance.c.open!());
      return 0;
    }
    const { openSource } = await this.#alive(import("../library/source.js"));
    const { files, ear, seed } = await openSource(
      this.#plan,
      instance,
      gpu,
      table.device,
      this.#signal,
    );
    files.onVideoFrame = () => this.frames?.invalidate();
    this.#files = files;
    this.#ear = ear;
    return seed;
  }

  async start(adapter: GPUAdapter): Promise<void> {
    const plan = this.#plan;
    const signal = this.#signal;
    const listener = this.#listener;
    const instance = this.#instance;
    takeOptions(plan);

    // Nothing more is downloaded until there is a device.
    const lost = (reason: string) =>
      listener.failed(new Error(`The GPU device was lost: ${reason}`), true);
    const table = new Table(await this.#alive(borrowDevice(adapter, signal, lost)), plan.canvas);
    signal.addEventListener("abort", () => table.releaseAll());

    this.#ownSeed = await this.#alive(this.#open(table));
    const motion = new MotionPreference(plan, signal, () => this.wake());
    const settings = new Settings(plan, instance, this.#style, motion, this.#files);
    this.settings = settings;
    plan.element?.expose(settings.names);
    await this.#patiently(() => {
      signal.throwIfAborted();
      settings.start(plan.seed ?? this.#ownSeed);
      const ear = this.#ear;
      this.frames = new Frames({ plan, instance, table, settings, motion, ear, signal, listener });
    });
  }

  /** Gives the scene one of the plan's settings. One that is still starting will read them all. */
  async apply(key: string): Promise<void> {
    const frames = this.frames;
    const given = this.#plan.settings.get(key);
    const isWanted = () => !this.#signal.aborted && this.#plan.settings.get(key) === given;
    try {
      await this.#patiently(() => isWanted() && frames?.changed(this.settings!.apply(key)));
    } catch (error) {
      if (isWanted()) {
        this.settings!.revert(key);
        throw error;
      }
    } finally {
      this.settings?.dropUnusedFiles();
    }
  }

  /** Gives the scene the values that follow the page's CSS or the visitor's preferences. */
  refresh(): void {
    for (const param of this.frames ? this.settings!.staleParams() : []) {
      try {
        const hasRestarted = this.settings!.refresh(param);
        this.frames!.changed(hasRestarted);
        if (givesBirth(param)) {
          this.reseed();
        }
      } catch (error) {
        this.#listener.refused(error);
      }
    }
  }

  /** The plan's `paused` or `motion` has changed. */
  wake(): void {
    this.refresh();
    this.frames?.wake();
  }

  reseed(): void {
    try {
      if (this.frames) {
        this.#instance.check(this.#instance.c.reseed(this.#plan.seed ?? this.#ownSeed));
        this.frames.changed(true);
      }
    } catch (error) {
      this.#listener.refused(error);
    }
  }
}
