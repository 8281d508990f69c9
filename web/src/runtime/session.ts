// One run of a scene, on one device. Aborting its signal frees all that it holds.
import type { Files } from "../library/files.js";
import type { Plan } from "../plan.js";
import type { LibraryExports } from "../wasm/exports.js";
import { Instance } from "../wasm/instance.js";
import { packedModule } from "../wasm/modules.js";
import { type Backend, openBackend } from "./backend.js";
import { Frames, type Listener } from "./frames.js";
import { givesBirth, MotionPreference } from "./motion.js";
import { checkOptions, OPTIONS } from "./options.js";
import { Settings } from "./settings.js";
import { asBackdrop } from "./what.js";

/** A module that knows what it will show. */
export interface Opened {
  /** The one that the scene asks for. */
  seed: number;
  /** In place of the parameters' own. */
  defaults?: object;
  files?: Files;
  copyImages?: () => void;
  beforeFrame?: (isMoving: boolean) => void;
  /** Is given a function that has the scene compile its pipelines again. */
  started?: (recompile: () => void) => void;
}

const backdropModule = packedModule("backdrop.wasm", () => import("packed:backdrop"));
const gpuBackdropModule = packedModule("backdrop-gpu.wasm", () => import("packed:backdrop-gpu"));

/** A CSS variable may come to say so at any time. */
function mayBeGpu(simulation: unknown): boolean {
  return typeof simulation === "string" && /gpu|var\(/i.test(simulation);
}

/** An option that is wrong is dropped, so that the next try starts without it. */
function takeOptions(plan: Plan): void {
  for (const name of OPTIONS) {
    try {
      checkOptions({ [name]: plan[name] });
    } catch (error) {
      plan[name] = undefined;
      throw error;
    }
  }
}

export class Session {
  backend?: Backend;
  settings?: Settings;
  frames?: Frames;
  readonly #plan: Plan;
  readonly #signal: AbortSignal;
  readonly #listener: Listener;
  readonly #instance = new Instance<LibraryExports>();
  #opened!: Opened;
  #lacksGpuSimulation = false;

  constructor(plan: Plan, signal: AbortSignal, listener: Listener) {
    this.#plan = plan;
    this.#signal = signal;
    this.#listener = listener;
  }

  /** The plan now needs another module. */
  get isOutgrown(): boolean {
    return this.#lacksGpuSimulation && mayBeGpu(this.#plan.settings.get("simulation"));
  }

  /** Waits, unless the session ends meanwhile. */
  async #alive<Result>(work: Result): Promise<Awaited<Result>> {
    const result = await work;
    this.#signal.throwIfAborted();
    return result;
  }

  async #patiently(call: () => unknown): Promise<void> {
    const files = this.#opened?.files;
    await (files ? files.patiently(call) : call());
  }

  async #open(backend: Backend): Promise<Opened> {
    const instance = this.#instance;
    const backdrop = asBackdrop(this.#plan, backend.name === "webgl");
    const gpu = backend.imports(instance.heap, !!backdrop);
    if (backdrop) {
      const isWebGpu = backend.name !== "webgl";
      const wanted = [this.#plan.settings.get("simulation"), backdrop.defaults.simulation];
      const isWhole = isWebGpu && wanted.some(mayBeGpu);
      this.#lacksGpuSimulation = isWebGpu && !isWhole;
      const loading = isWhole ? gpuBackdropModule() : backdropModule();
      const [module, imports] = await this.#alive(Promise.all([loading, gpu]));
      await instance.load(module, { gpu: imports });
      instance.check(instance.c.open!());
      return backdrop;
    }
    const [{ openSource }, imports] = await this.#alive(
      Promise.all([import("../library/source.js"), gpu]),
    );
    return openSource(this.#plan, instance, imports, backend, this.#signal, {
      invalidate: () => this.frames?.invalidate(),
      refresh: () => this.refresh(),
      refused: (error) => this.#listener.refused(error),
    });
  }

  async start(suitsWebGl: () => Promise<boolean>): Promise<void> {
    const plan = this.#plan;
    const signal = this.#signal;
    const listener = this.#listener;
    const instance = this.#instance;
    takeOptions(plan);

    // No module is downloaded until there is a device.
    const lost = (reason: string) =>
      listener.failed(new Error(`The GPU device was lost: ${reason}`), true);
    const backend = await this.#alive(openBackend(plan.canvas, signal, lost, suitsWebGl));
    this.backend = backend;

    const { files, defaults, beforeFrame } = (this.#opened = await this.#alive(
      this.#open(backend),
    ));
    const motion = new MotionPreference(plan, signal, () => this.wake());
    const settings = new Settings(plan, instance, motion, backend, defaults, files);
    this.settings = settings;
    plan.element?.expose(settings.names);
    await this.#patiently(() => {
      signal.throwIfAborted();
      settings.start(this.#seed);
      const stage = { plan, instance, backend, settings, motion, beforeFrame, signal, listener };
      this.frames = new Frames(stage);
    });
    this.#opened.copyImages?.();
    this.#opened.started?.(() => this.frames!.changed(false));
  }

  get #seed(): number {
    return this.#plan.seed ?? this.#opened.seed;
  }

  /** Gives the scene one of the plan's settings. One that is still starting will read them all. */
  async apply(key: string): Promise<void> {
    const frames = this.frames;
    const given = this.#plan.settings.get(key);
    const isWanted = () => !this.#signal.aborted && Object.is(this.#plan.settings.get(key), given);
    try {
      await this.#patiently(() => {
        if (frames && isWanted()) {
          frames.changed(this.settings!.apply(key));
          this.#opened.copyImages?.(); // the page may close a bitmap before the next frame
        }
      });
    } catch (error) {
      if (isWanted()) {
        this.settings!.revert(key);
        throw error;
      }
    } finally {
      this.settings?.dropUnusedFiles();
    }
  }

  /** Gives the scene the values that follow the page, or the visitor's preferences. */
  refresh(): void {
    const refused = (error: unknown) => this.#signal.aborted || this.#listener.refused(error);
    for (const param of this.frames ? this.settings!.staleParams(refused) : []) {
      const give = () => {
        this.frames!.changed(this.settings!.refresh(param));
        if (givesBirth(param) && !this.settings!.followsArea(param)) {
          this.reseed();
        }
      };
      this.#patiently(give).then(() => this.settings!.dropUnusedFiles(), refused);
    }
  }

  /** One of the plan's options has changed, or the page's style. */
  wake(): void {
    this.refresh();
    this.frames?.wake();
  }

  async seek(time: number): Promise<void> {
    if (this.frames && !this.#plan.isScrubbed) {
      this.#plan.isScrubbed = true;
      this.refresh();
    }
    await this.frames?.seek(time, this.#seed);
  }

  reseed(): void {
    try {
      if (this.frames) {
        this.#instance.check(this.#instance.c.reseed(this.#seed));
        this.frames.changed(true);
      }
    } catch (error) {
      this.#listener.refused(error);
    }
  }
}
