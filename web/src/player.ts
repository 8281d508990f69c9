import { gradientOf } from "./gradient.js";
import { keyOf, LIGHT_SCHEME, type Plan } from "./plan.js";
import type { Session } from "./runtime/session.js";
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

/** A scene on a canvas. Make one with `mount`. */
export class Player extends (EventTarget as new () => PlayerEvents) {
  /** True once the first frame is on show; false if the fallback or `destroy` came first. */
  readonly ready: Promise<boolean>;
  #settle!: (isShown: boolean) => void;
  #state: State = "starting";
  #plan: Plan;
  #ownStyle: Record<string, string>;
  #life = new AbortController();
  #run?: AbortController;
  #session?: Session;
  #losses = 0;

  /** @internal */
  constructor(plan: Plan) {
    super();
    this.#plan = plan;
    this.ready = new Promise((resolve) => (this.#settle = resolve));

    // Without containment, a canvas that CSS has not sized would grow with its own pixels.
    const { style, width, height } = plan.canvas;
    const { background, contain, containIntrinsicSize } = style;
    this.#ownStyle = { background, contain, containIntrinsicSize };
    style.contain = "size";
    style.containIntrinsicSize = `${width}px ${height}px`;

    matchMedia(LIGHT_SCHEME).addEventListener("change", () => this.#paint(), {
      signal: this.#life.signal,
    });
    void this.#start();
  }

  get state(): State {
    return this.#state;
  }

  /** The scene's parameters; empty until it has started. */
  get params(): readonly Param[] {
    return this.#session?.settings?.params ?? [];
  }

  get motion(): Motion {
    return this.#plan.motion ?? "auto";
  }

  set motion(motion: Motion) {
    this.#plan.motion = motion;
    this.#session?.wake();
  }

  /**
   * Sets a parameter, or with null gives it its default. A wrong value is rejected and changes
   * nothing. Before the scene has started, it counts as one of the first settings.
   */
  async set(name: string, value: Value | null): Promise<void> {
    const { settings } = this.#plan;
    if (value === null) {
      settings.delete(keyOf(name));
    } else {
      settings.set(keyOf(name), String(value));
    }
    this.#paint();
    await this.#session?.apply(keyOf(name));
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

  /** Starts the scene again: from that seed, or from a random one. */
  reseed(seed = (Math.random() * 2 ** 32) >>> 0): void {
    this.#plan.seed = seed;
    this.#session?.reseed();
  }

  /** Frees everything, at any stage. Calling it again is harmless. */
  destroy(): void {
    if (this.#state !== "destroyed") {
      this.#life.abort();
      this.#stop("destroyed");
      Object.assign(this.#plan.canvas.style, this.#ownStyle);
    }
  }

  /** @internal */
  fail(cause: unknown): void {
    if (this.#state === "destroyed") {
      return;
    }
    this.#stop("fallback");
    const error = cause instanceof Error ? cause : new Error(String(cause));
    const event = new ErrorEvent("error", { error, message: error.message, cancelable: true });
    if (this.dispatchEvent(event) && error.name !== "NotSupportedError") {
      console.error(error);
    }
  }

  #paint(): void {
    if (this.#state !== "destroyed") {
      this.#plan.canvas.style.background =
        this.#state === "running" ? this.#ownStyle.background! : gradientOf(this.#plan);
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
    const { signal } = (this.#run = new AbortController());
    const startedAt = performance.now();
    const failed = (error: unknown, deviceWasLost?: boolean) => {
      if (signal.aborted) {
        return;
      }
      this.#losses = performance.now() - startedAt > STEADY_MS ? 1 : this.#losses + 1;
      if (deviceWasLost && this.#losses <= MOST_LOSSES) {
        void this.#start();
      } else {
        this.fail(error);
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
      this.#session = new Session(this.#plan, signal, { shown: () => this.#show(), failed });
      await this.#session.start(adapter);
    } catch (error) {
      failed(error);
    }
  }
}

/** Shows a scene on a canvas, at the size that CSS gives it. A gradient shows until it can. */
export function mount(canvas: HTMLCanvasElement, what: What, options: MountOptions = {}): Player {
  const settings = Object.entries(options.settings ?? {}).map(
    ([name, value]) => [keyOf(name), String(value)] as const,
  );
  return new Player({ ...options, canvas, what, settings: new Map(settings) });
}
