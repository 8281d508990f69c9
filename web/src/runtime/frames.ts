// The frame loop. It asks for a frame only while there is something new to draw.
import { type Plan, viewOf } from "../plan.js";
import { Courier } from "../simulation/courier.js";
import type { BackdropExports } from "../wasm/exports.js";
import { Status } from "../wasm/heap.js";
import type { Instance } from "../wasm/instance.js";
import type { Backend } from "./backend.js";
import { Glass } from "./glass.js";
import type { MotionPreference } from "./motion.js";
import { Pointer } from "./pointer.js";
import type { Settings } from "./settings.js";
import { Viewport } from "./viewport.js";

const STEP = 1 / 60;
const MOST_SKIPS = 30; // steps skipped in one frame
// No frame is begun while the GPU is this far behind. Some browsers take 100 ms to report.
const MOST_LAG_MS = 120;
const STILL_TIME = 2; // seconds; an emitter has nothing to show at time 0

export interface Listener {
  shown(): void;
  drew(): void;
  /** A change was wrong, and the scene goes on without it. */
  refused(error: unknown): void;
  failed(error: unknown, deviceWasLost?: boolean): void;
}

export interface Stage {
  plan: Plan;
  instance: Instance;
  backend: Backend;
  settings: Settings;
  motion: MotionPreference;
  beforeFrame?: (isMoving: boolean) => void;
  signal: AbortSignal;
  listener: Listener;
}

export class Frames {
  readonly #stage: Stage;
  readonly #viewport: Viewport;
  readonly #pointer: Pointer;
  readonly #glass: Glass;
  readonly #courier?: Courier;
  readonly #view: Window;
  #request = 0;
  readonly #unfinished: number[] = []; // when each frame that the GPU still has was sent
  #time = 0; // of the scene, in seconds
  #lastTick?: number; // while it plays
  #stepsToSkip = 0;
  #seek?: { time: number; isBegun?: boolean; done(): void };
  #size = "";
  #panes = "";
  #isFirst = true;
  #isShown = false;
  #isStale = true;
  #needsCompiling = true;

  constructor(stage: Stage) {
    const { plan, instance, signal, listener } = (this.#stage = stage);
    const wake = () => this.wake();
    this.#view = viewOf(plan.canvas);
    this.#viewport = new Viewport(plan.canvas, signal, {
      resized: () => this.#guard(() => this.#draw()),
      visibilityChanged: wake,
    });
    this.#pointer = new Pointer(plan.canvas, this.#viewport, signal, (x, y, inside, down) =>
      instance.c.point(x, y, inside, down && this.#lastTick !== undefined),
    );
    this.#glass = new Glass(plan, signal, wake);
    if ("takeInput" in instance.c) {
      this.#courier = new Courier(instance as Instance<BackdropExports>, signal, {
        delivered: () => this.invalidate(),
        failed: (error) => listener.failed(error),
      });
    }
    signal.addEventListener("abort", () => {
      this.#view.cancelAnimationFrame(this.#request);
      this.#seek?.done();
    });
    this.changed(true);
  }

  get #isPlaying(): boolean {
    return !this.#stage.plan.paused && !this.#stage.motion.isReduced && this.#viewport.isVisible;
  }

  get time(): number {
    return this.#stage.instance.c.time();
  }

  get duration(): number | undefined {
    return this.#stage.instance.c.duration?.();
  }

  seek(time: number, seed: number): Promise<void> {
    const { instance } = this.#stage;
    const goal = this.#seek?.time ?? (this.#isFirst ? Infinity : this.time);
    this.#seek?.done();
    this.#stepsToSkip += Math.round(time / STEP) - Math.round(goal / STEP);
    if (instance.c.seek) {
      this.#stepsToSkip = 0;
    } else if (this.#stepsToSkip < 0) {
      // The backdrop keeps no checkpoints.
      instance.check(instance.c.reseed(seed));
      this.changed(true);
      this.#stepsToSkip = Math.round(time / STEP);
    }
    this.#isFirst = true;
    this.invalidate();
    return new Promise((done) => (this.#seek = { time, done }));
  }

  /** Looks again, at the next frame, at whether there is anything to draw. */
  wake(): void {
    if (!this.#isPlaying) {
      this.#lastTick = undefined;
    }
    if (!this.#stage.signal.aborted) {
      this.#request ||= this.#view.requestAnimationFrame((now) =>
        this.#guard(() => this.#tick(now)),
      );
    }
  }

  /** A parameter has changed, or the scene has started again. */
  changed(hasRestarted: boolean): void {
    if (hasRestarted) {
      const stillTime = this.#stage.motion.isReduced && !this.#courier ? STILL_TIME : 0;
      this.#stepsToSkip = Math.round((this.#stage.plan.time ?? stillTime) / STEP);
      this.#isFirst = true;
    }
    this.#panes = "";
    this.#needsCompiling = true;
    this.invalidate();
  }

  /** The picture on show is out of date. */
  invalidate(): void {
    this.#isStale = true;
    this.wake();
  }

  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#stage.listener.failed(error);
    }
  }

  #tick(now: number): void {
    this.#request = 0;
    const [oldest = now, second] = this.#unfinished;
    if (second === undefined || (this.#isShown && now - oldest < MOST_LAG_MS)) {
      this.#draw(now);
    }
  }

  #fit(): void {
    const { instance, backend } = this.#stage;
    const size = this.#viewport.pixels(backend.maxSide, backend.pace?.mostPixelRatio);
    if (this.#size !== size.join()) {
      instance.check(instance.c.resize(...size));
      this.#size = size.join();
      this.#isStale = true;
    }
  }

  #followGlass(): void {
    const { settings, plan } = this.#stage;
    const selector = settings.glassSelector;
    if (!selector) {
      return this.#glass.stop();
    }
    const [panes, radii] = this.#glass.measure(selector);
    if (this.#panes !== `${panes};${radii}`) {
      this.#panes = `${panes};${radii}`;
      settings.write("glass", panes);
      if (!plan.settings.has("glass_radius")) {
        settings.write("glass_radius", radii);
      }
      this.#isStale = true;
    }
  }

  /** The last picture stays while pipelines compile, so that the page never stalls on one. */
  #isCompiled(): boolean {
    const { instance, backend } = this.#stage;
    if (this.#needsCompiling) {
      instance.check(instance.c.compile());
      this.#needsCompiling = false;
    }
    if (instance.check(instance.c.poll()) === Status.Ok) {
      return true;
    }
    this.#lastTick = undefined;
    void backend.compiled().then(() => this.wake());
    return false;
  }

  #skipAhead(): void {
    const { instance } = this.#stage;
    for (let count = 0; count < MOST_SKIPS && this.#stepsToSkip > 0; count++) {
      instance.check(instance.c.advance(this.#time));
      this.#time += STEP;
      this.#stepsToSkip--;
    }
  }

  /** Whether the next frame is the one that was asked for. If not, it has gone part of the way. */
  #hasArrived(): boolean {
    const { instance } = this.#stage;
    const seek = this.#seek;
    if (this.#stepsToSkip > 0) {
      this.#skipAhead();
      return false;
    }
    if (seek && instance.c.seek && instance.check(instance.c.seek(seek.time, !!seek.isBegun))) {
      seek.isBegun = true;
      instance.check(instance.c.advance(this.#time));
      return false;
    }
    return true;
  }

  /** With no time, it draws only what has changed. */
  #draw(now?: number): void {
    const { instance, plan, backend, beforeFrame, listener } = this.#stage;
    if (!this.#viewport.isVisible) {
      return this.#lastTick === undefined ? undefined : this.wake();
    }
    this.#fit();
    this.#followGlass();
    const isMoving = this.#isPlaying && now !== undefined;
    if (!(isMoving || this.#isStale) || !this.#isCompiled()) {
      return;
    }
    if (!this.#hasArrived()) {
      return this.#awaitGpu(false);
    }
    const start = performance.now();
    const passed = isMoving && !this.#isFirst ? Math.max(now - (this.#lastTick ?? now), 0) : 0;
    if (isMoving) {
      this.#time += (passed / 1000) * (plan.speed ?? 1);
      this.#lastTick = now;
      this.#pointer.report();
    }
    beforeFrame?.(isMoving);
    instance.check(instance.c.render(this.#time, !this.#isPlaying && !this.#isFirst));
    if (passed) {
      backend.pace?.note(performance.now() - start, passed);
    }
    this.#isStale = this.#isFirst = false;
    this.#seek?.done();
    this.#seek = undefined;
    this.#courier?.send(this.#isPlaying);
    this.#awaitGpu(true);
    if (this.#isPlaying) {
      this.wake();
    }
    listener.drew();
  }

  // A browser reports a frame's errors later, so the first counts as shown only once it has run.
  #awaitGpu(hasDrawn: boolean): void {
    const { instance, backend, settings, signal, listener } = this.#stage;
    const prove = settings.onTrial();
    this.#unfinished.push(this.#view.performance.now());
    const finished = () => {
      this.#unfinished.shift();
      instance.check(instance.c.poll());
      this.wake();
      if (hasDrawn) {
        prove();
      }
      if (hasDrawn && !this.#isShown) {
        this.#isShown = true;
        listener.shown();
      }
    };
    backend.finished().then(
      () => signal.aborted || this.#guard(finished),
      () => {}, // the device has gone, which is reported by itself
    );
  }
}
