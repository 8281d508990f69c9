import { decodeText, download, holdBlob } from "./download.js";
import { PageStyle } from "./page-style.js";
import {
  checkOptions,
  keyOf,
  type Options,
  type Plan,
  SCENE_NAME,
  viewOf,
  WGSL_FILE,
} from "./plan.js";
import type { Session } from "./runtime/session.js";
import { type Outline, outlineOf, outlineOfEffect, standInOf } from "./stand-in.js";
import type { Motion, MountOptions, Param, PlayerEventMap, State, Value, What } from "./types.js";

const MOST_LOSSES = 3; // in a row
const STEADY_MS = 10_000; // a device that has lasted this long ends the row

interface PlayerEvents extends EventTarget {
  addEventListener<Type extends keyof PlayerEventMap>(
    type: Type,
    listener: (event: PlayerEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...rest: Parameters<EventTarget["addEventListener"]>): void;
}

function asError(cause: unknown): Error {
  return cause instanceof Error ? cause : new Error(String(cause));
}

const lacksWebGpu = (error?: Error) => error?.name === "NotSupportedError";

/** A scene on a canvas. Make one with `mount`. */
export class Player extends (EventTarget as new () => PlayerEvents) {
  #settle!: (isShown: boolean) => void;
  #ready = this.#promiseReady();
  #state: State = "starting";
  #plan: Plan;
  #ownStyle: Record<string, string>;
  #style: PageStyle;
  #outline?: Outline;
  #life = new AbortController();
  #run?: AbortController;
  #session?: Session;
  #failure?: Error;
  #losses = 0;

  /** @internal */
  constructor(plan: Plan) {
    super();
    this.#plan = plan;

    // Without containment, a canvas that CSS has not sized would grow with its own pixels.
    const { style, width, height } = plan.canvas;
    const { background, contain, containIntrinsicSize } = style;
    this.#ownStyle = { background, contain, containIntrinsicSize };
    style.contain = "size";
    style.containIntrinsicSize = `${width}px ${height}px`;

    const { signal } = this.#life;
    const view = viewOf(plan.canvas);
    if (view !== window) {
      // An iframe goes without telling its elements.
      view.addEventListener("pagehide", (event) => event.persisted || this.destroy(), { signal });
    }
    this.#style = new PageStyle(plan.canvas, signal, () => this.restyle());
    this.#readSettings();
    void this.#start();
  }

  /**
   * True once the first frame is on show; false if the fallback or `destroy` came first. A change
   * that is made after a failure starts the scene again, with a new promise.
   */
  get ready(): Promise<boolean> {
    return this.#ready;
  }

  get state(): State {
    return this.#state;
  }

  /** The scene's parameters; empty until it has started. */
  get params(): readonly Param[] {
    return this.#session?.settings?.params ?? [];
  }

  /** The time of the frame on show, in seconds. */
  get time(): number {
    return this.#session?.frames?.time ?? 0;
  }

  /** An effect's length, or else its sound's, in seconds; 0 if it has none, or has not started. */
  get duration(): number {
    return this.#session?.frames?.duration ?? 0;
  }

  get motion(): Motion {
    return this.#plan.motion ?? "auto";
  }

  set motion(motion: Motion) {
    this.#change({ motion });
  }

  /**
   * Sets a parameter, or with null gives it its default. A wrong value is rejected and changes
   * nothing. Before the scene has started, it counts as one of the first settings. After a failure,
   * the scene is tried again.
   */
  async set(name: string, value: Value | null): Promise<void> {
    const { settings, blobs } = this.#plan;
    const key = keyOf(name);
    const old = settings.get(key);
    settings.delete(key); // of two names for one parameter, the later counts
    if (value !== null) {
      settings.set(key, String(value));
    }
    this.#readSettings();
    try {
      if (!this.#retry()) {
        await this.#session?.apply(key);
      } else if (!(await this.#ready) && this.#failure) {
        throw this.#failure;
      }
    } finally {
      const unused = [old, String(value)].filter((url) => ![...settings.values()].includes(url!));
      unused.forEach((url) => blobs.delete(url!));
      this.#readSettings();
    }
  }

  /** A parameter, as text. Until the scene has started, it is only what was set. */
  get(name: string): string | undefined {
    return this.#session?.settings?.get(name) ?? this.#plan.settings.get(keyOf(name));
  }

  pause(): void {
    this.#plan.paused = true;
    this.#session?.wake();
  }

  resume(): void {
    this.#plan.paused = false;
    this.#session?.wake();
  }

  /**
   * Goes to a time in seconds, earlier or later, and plays on from there unless it is paused. It
   * resolves once that frame is drawn, or another seek has taken over.
   */
  async seek(time: number): Promise<void> {
    checkOptions({ time: +time });
    await this.#ready;
    await this.#session?.frames?.seek(+time);
  }

  /** An effect's tracks follow this node's sound, in place of its `audio`; null goes back to that. */
  listen(node: AudioNode | null): void {
    if (node && !(node.context && node.numberOfOutputs)) {
      throw new Error("This gives no sound; expected an AudioNode with an output.");
    }
    this.#plan.sound = node ?? undefined;
  }

  /** Starts the scene again: from that seed, or from a random one. */
  reseed(seed = (Math.random() * 2 ** 32) >>> 0): void {
    if (this.#change({ seed })) {
      this.#session?.reseed();
    }
  }

  /** Frees everything, at any stage. Calling it again is harmless. */
  destroy(): void {
    if (this.#state !== "destroyed") {
      this.#life.abort();
      this.#stop("destroyed");
      Object.assign(this.#plan.canvas.style, this.#ownStyle);
    }
  }

  /** @internal The page's CSS may have changed. */
  restyle(): void {
    this.#paint();
    this.#session?.refresh();
  }

  /** @internal Raises `error`, unless the cause is the failure that has raised it already. */
  report(cause: unknown): void {
    if (cause !== this.#failure) {
      this.#raise(asError(cause));
    }
  }

  /** @internal Reports options that are wrong. */
  accepts(options: Options): boolean {
    try {
      checkOptions(options);
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }

  #change(options: Options): boolean {
    const isRight = this.accepts(options);
    if (isRight) {
      Object.assign(this.#plan, options);
      this.#retry();
      this.#session?.wake();
    }
    return isRight;
  }

  #promiseReady(): Promise<boolean> {
    return new Promise((resolve) => (this.#settle = resolve));
  }

  #raise(error: Error): void {
    const event = new ErrorEvent("error", { error, message: error.message, cancelable: true });
    if (this.#state !== "destroyed" && this.dispatchEvent(event) && !lacksWebGpu(error)) {
      console.error(error);
    }
  }

  /** After a failure, any change may be the one that mends it. */
  #retry(): boolean {
    const canRetry = this.#state === "fallback" && !lacksWebGpu(this.#failure);
    if (canRetry) {
      this.#ready = this.#promiseReady();
      this.#failure = undefined;
      this.#losses = 0;
      void this.#start();
    }
    return canRetry;
  }

  #readSettings(): void {
    const { settings, blobs } = this.#plan;
    settings.forEach((text) => holdBlob(blobs, text));
    this.#style.watch(settings.values());
    this.#paint();
  }

  /** An effect file says what its background is, so it is read even without WebGPU. */
  async #readOutline(): Promise<void> {
    const plan = this.#plan;
    const { what } = plan;
    let outline = outlineOf(plan);
    if (
      typeof what === "string" &&
      ![SCENE_NAME, WGSL_FILE, /\.wasm\b/i].some((kind) => kind.test(what))
    ) {
      plan.file = download(what, plan.blobs, this.#life.signal);
      try {
        outline = outlineOfEffect(JSON.parse(decodeText(await plan.file)));
      } catch {
        // It is no effect, or the session reports what is wrong with it.
      }
    }
    this.#outline = outline;
    this.#paint();
  }

  #paint(): void {
    if (this.#state !== "destroyed") {
      const standIn =
        this.#state !== "running" && standInOf(this.#plan, this.#style, this.#outline);
      this.#plan.canvas.style.background = standIn || this.#ownStyle.background!;
    }
  }

  #stop(state: State): void {
    this.#run?.abort();
    this.#session = undefined;
    this.#state = state;
    this.#paint();
    if (state !== "starting") {
      this.#settle(false);
    }
  }

  #show(): void {
    this.#state = "running";
    this.#paint();
    this.#settle(true);
    this.dispatchEvent(new Event("ready"));
  }

  async #start(): Promise<void> {
    this.#stop("starting");
    void this.#readOutline();
    const { signal } = (this.#run = new AbortController());
    const startedAt = performance.now();
    const failed = (error: unknown, deviceWasLost?: boolean) => {
      if (signal.aborted) {
        return;
      }
      this.#losses = performance.now() - startedAt > STEADY_MS ? 1 : this.#losses + 1;
      if (deviceWasLost && this.#losses <= MOST_LOSSES) {
        void this.#start();
      } else if (!deviceWasLost && this.#session?.settings?.revertUnproven()) {
        // A browser finds some mistakes late, such as those in a new shader.
        this.#readSettings();
        void this.#start();
        this.#raise(asError(error));
      } else {
        this.#stop("fallback");
        this.#raise((this.#failure = asError(error)));
      }
    };
    try {
      const adapter = await (navigator.gpu as GPU | undefined)?.requestAdapter();
      signal.throwIfAborted();
      if (!adapter) {
        throw new DOMException("This browser has no WebGPU adapter.", "NotSupportedError");
      }
      const { Session } = await import("./runtime/session.js");
      signal.throwIfAborted();
      this.#session = new Session(this.#plan, this.#style, signal, {
        shown: () => this.#show(),
        refused: (error) => this.report(error),
        failed,
      });
      await this.#session.start(adapter);
    } catch (error) {
      failed(error);
    }
  }
}

/** Shows a scene on a canvas, at the size that CSS gives it. Its background shows until it can. */
export function mount(canvas: HTMLCanvasElement, what: What, options: MountOptions = {}): Player {
  const settings = Object.entries(options.settings ?? {}).map(
    ([name, value]) => [keyOf(name), String(value)] as const,
  );
  return new Player({ ...options, canvas, what, settings: new Map(settings), blobs: new Map() });
}
