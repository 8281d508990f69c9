// A player as the page sees it. It keeps the plan and paints the stand-in; the runtime's driver,
// once it has come, does the rest.
import type { Events } from "./events.js";
import type { CheckedOptions, CheckedWhat, PlayerOf } from "./checked.js";
import { looks, newLooks } from "./looks.js";
import { keyOf, type Options, type Plan } from "./plan.js";
import type { Driver } from "./runtime/driver.js";
import { standInOf } from "./stand-in.js";
import type { Motion, MountOptions, Param, PlayerEventMap, State, Value, What } from "./types.js";

function expect(isRight: boolean, name: string, kind: string): void {
  if (!isRight) {
    throw new TypeError(`'${name}' must be a ${kind}.`);
  }
}

/** A scene on a canvas. Make one with `mount`. */
export class Player extends (EventTarget as new () => Events<PlayerEventMap>) {
  #settle!: (isShown: boolean) => void;
  #ready!: Promise<boolean>;
  #state: State = "fallback";
  #plan: Plan;
  #ownStyle: Record<string, string>;
  #life = new AbortController();
  #driver?: Driver;
  #raised?: Error;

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
    newLooks.addEventListener(plan.what as string, () => this.change("look"), this.#life);
    this.#load();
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

  /** What draws the scene, once it has started. */
  get backend(): "webgpu" | "webgl" | undefined {
    return this.#driver?.backend;
  }

  /** The scene's parameters; empty until it has started. */
  get params(): readonly Param[] {
    return this.#driver?.params ?? [];
  }

  /** The time of the frame on show, in seconds. Setting it seeks. */
  get time(): number {
    return this.#driver?.time ?? 0;
  }

  set time(time: number) {
    this.change("time", time);
  }

  /** An effect's length, or else its sound's, in seconds; 0 if it has none, or has not started. */
  get duration(): number {
    return this.#driver?.duration ?? 0;
  }

  /** How fast its clock runs: 1 is real time. From 0 to 4. */
  get speed(): number {
    return this.#plan.speed ?? 1;
  }

  set speed(speed: number) {
    this.change("speed", speed);
  }

  get motion(): Motion {
    return this.#plan.motion ?? "auto";
  }

  set motion(motion: Motion) {
    this.change("motion", motion);
  }

  /**
   * Sets a parameter, or with null gives it its default. A wrong value is rejected and changes
   * nothing. Before the scene has started, it counts as one of the first settings. After a failure,
   * the scene is tried again.
   */
  async set(name: string, value: Value | null): Promise<void> {
    expect(typeof name === "string", "name", "string");
    const { settings } = this.#plan;
    const key = keyOf(name);
    settings.delete(key); // of two names for one parameter, the later counts
    if (value !== null) {
      settings.set(key, value);
    }
    this.#load();
    await this.#driver?.apply(key);
  }

  /** A parameter, as text. Until the scene has started, it is only what was set. */
  get(name: string): string | undefined {
    expect(typeof name === "string", "name", "string");
    return this.#driver?.get(name) ?? (this.#plan.settings.get(keyOf(name)) as string)?.toString();
  }

  pause(): void {
    this.change("paused", true);
  }

  resume(): void {
    this.change("paused", false);
  }

  /**
   * Goes to a time in seconds, earlier or later, and plays on from there unless it is paused. It
   * resolves once that frame is drawn, or another seek has taken over.
   */
  async seek(time: number): Promise<void> {
    await this.#ready;
    await this.#driver?.seek(time);
  }

  /** An effect's tracks follow this sound, in place of its `audio`; null goes back to that. */
  listen(sound: AudioNode | HTMLMediaElement | null): void {
    this.change("sound", sound);
  }

  /** Starts the scene again: from that seed, or from a random one. */
  reseed(seed = (Math.random() * 2 ** 32) >>> 0): void {
    this.change("seed", seed);
  }

  /** Frees everything, at any stage. Calling it again is harmless. */
  destroy(): void {
    if (this.#state !== "destroyed") {
      this.enter("destroyed");
      this.#life.abort();
      this.#driver = undefined;
      Object.assign(this.#plan.canvas.style, this.#ownStyle);
    }
  }

  /** @internal Gives an option a value. Any other name means that the page's CSS may have changed. */
  change(name: string, value?: unknown): void {
    const options: Options = { [name]: value };
    this.#driver?.check(options);
    Object.assign(this.#plan, options);
    this.#load();
    this.#driver?.follow(name);
  }

  /** @internal Paints the stand-in, for a new state or for new settings. */
  enter(state = this.#state): void {
    const plan = this.#plan;
    const { canvas, blobs, fallback, poster } = plan;
    const before = this.#state;
    if (before === "destroyed") {
      return;
    }
    plan.what = looks.get(plan.what) ?? plan.what;
    for (const url of plan.settings.values() as Iterable<string>) {
      if (url?.startsWith?.("blob:") && !blobs.has(url)) {
        blobs.set(
          url,
          fetch(url).catch(() => Response.error()),
        );
      }
    }
    const standIn = state !== "running" && !/^none$/i.test(fallback!) && standInOf(plan);
    canvas.style.background =
      [poster, standIn].filter(Boolean).join() || this.#ownStyle.background!;
    this.#state = state;
    if (state !== "starting") {
      this.#settle(state === "running");
    } else if (before === "fallback") {
      this.#ready = new Promise((resolve) => (this.#settle = resolve));
    }
  }

  /** @internal Raises `error`, once for each. That there is no WebGPU is no news for the console. */
  report(cause: unknown): void {
    const error = cause as Error;
    const raise = (target?: EventTarget) =>
      target?.dispatchEvent(
        new ErrorEvent("error", { error, message: error.message, cancelable: true }),
      );
    if (this.#state !== "destroyed" && this.#raised !== (this.#raised = error)) {
      const isHandled = [this, this.#plan.element].map(raise).includes(false);
      if (!isHandled && error.name !== "NotSupportedError") {
        console.error(error);
      }
    }
  }

  /** Fetches the runtime, unless it is there or on its way. */
  #load(): void {
    const { signal } = this.#life;
    if (this.#driver || this.#state !== "fallback") {
      return this.enter();
    }
    this.enter("starting");
    import("./runtime/driver.js").then(
      ({ Driver }) => signal.aborted || (this.#driver = new Driver(this.#plan, this, signal)),
      (error) => {
        this.enter("fallback");
        this.report(error);
      },
    );
  }
}

/** Shows a scene on a canvas, at the size that CSS gives it. Its background shows until it can. */
export function mount<
  const Shown extends What,
  const Given extends Record<string, Value> = Record<never, never>,
>(
  canvas: HTMLCanvasElement,
  what: CheckedWhat<Shown>,
  options?: CheckedOptions<Shown, Given>,
): PlayerOf<Shown>;
export function mount(canvas: HTMLCanvasElement, what: What, options?: MountOptions): Player {
  expect(canvas?.localName === "canvas", "canvas", "<canvas>");
  const settings = Object.entries(options?.settings ?? {}).map(
    ([name, value]) => [keyOf(name), value] as const,
  );
  return new Player({ ...options, canvas, what, settings: new Map(settings), blobs: new Map() });
}
