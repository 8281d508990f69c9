import type { Events } from "../events.js";
import { expect, expectOptions } from "../arguments.js";
import { mount, type Player } from "../index.js";
import type { Guest, GuestStage, Loaded } from "../library/guest.js";
import type { Motion, MountOptions } from "../types.js";
import { Layer, prefersStillness } from "./layer.js";
import { type Effect, Playing, type PlayOptions, type Point } from "./playing.js";

export interface OverlayOptions {
  /** "auto" plays nothing for a visitor who prefers reduced motion. */
  motion?: Motion;
}

export interface OverlayEventMap {
  /** Something plays, after nothing did. */
  active: Event;
  /** The last has ended. Until the next, the overlay has no frames, no timers and no element. */
  idle: Event;
  /** An effect could not be played. Unless this is cancelled, the cause also goes to the console. */
  error: ErrorEvent;
}

/** Effects that no instance plays are kept, up to this many, so that the next play is quick. */
const SPARE_EFFECTS = 16;

/** A session's stage, and the effects that it has: the last used last. */
interface Run {
  stage: GuestStage;
  effects: Map<unknown, Promise<Loaded>>;
}

function keyOf(effect: Effect): unknown {
  const json =
    typeof effect === "string" ? effect : (Object(effect) as { effect?: unknown }).effect;
  expect(
    json,
    "argument 'effect'",
    effect,
    "a look, a URL, a ready effect's name or { effect: json }",
  );
  return json;
}

/** Make one with `createOverlay`. */
export class Overlay extends (EventTarget as new () => Events<OverlayEventMap>) {
  readonly #motion?: Motion;
  readonly #life = new AbortController();
  readonly #layer = new Layer();
  /** Each, and the key of its effect. */
  readonly #playing = new Map<Playing, unknown>();
  /** Those at the pointer, until it has been seen, and how each starts. They need no frames. */
  readonly #unplaced = new Map<Playing, () => Promise<void>>();
  #player?: Player;
  #run!: Promise<Run | undefined>;
  #begin?: (run?: Run) => void;
  #pointer?: Point;
  #isIdle = true;

  /** @internal */
  constructor(options: OverlayOptions) {
    super();
    expectOptions(options, ["motion"]);
    const { motion = "auto" } = options;
    expect(
      /^(auto|full|reduced)$/.test(motion),
      "option 'motion'",
      motion,
      "auto, full or reduced",
    );
    this.#motion = motion;
    const follow = ({ clientX: x, clientY: y }: PointerEvent) => {
      this.#pointer = { x, y };
      this.#unplaced.forEach((start, playing) => this.#unplaced.delete(playing) && void start());
    };
    for (const type of ["pointermove", "pointerdown"] as const) {
      addEventListener(type, follow, { signal: this.#life.signal, capture: true, passive: true });
    }
  }

  /** Whether nothing plays or loads. An effect that waits for the pointer does not count. */
  get isIdle(): boolean {
    return this.#isIdle;
  }

  /** Plays an effect of emitters. Wrong options throw a TypeError; a wrong effect raises `error`. */
  play(effect: Effect, options: PlayOptions = {}): Playing {
    const key = keyOf(effect);
    const playing = new Playing(options);
    if (this.#life.signal.aborted || prefersStillness(this.#motion)) {
      playing.end();
    } else if (options.at === "pointer" && !this.#pointer) {
      this.#unplaced.set(playing, () => this.#start(playing, effect, key));
      void playing.done.then(() => this.#unplaced.delete(playing));
    } else {
      void this.#start(playing, effect, key);
    }
    return playing;
  }

  /** Downloads an effect and all that plays it, so that its first play starts at once. */
  async preload(effect: Effect): Promise<void> {
    const key = keyOf(effect);
    if (!this.#life.signal.aborted) {
      await this.#load(effect, key);
    }
  }

  /** Removes all that plays. */
  clear(): void {
    [...this.#playing.keys(), ...this.#unplaced.keys()].forEach((playing) => playing.kill());
  }

  /** Frees everything. After that it plays nothing. */
  dispose(): void {
    this.#life.abort();
    this.#player?.destroy();
    this.#begin?.();
    this.#unplaced.forEach((_, playing) => playing.end());
    this.#endAll();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #expectRun(): void {
    if (!this.#begin) {
      this.#run = new Promise((resolve) => {
        this.#begin = (run) => {
          this.#begin = undefined;
          resolve(run);
        };
      });
    }
  }

  #mount(): void {
    const guest: Guest = {
      started: (stage) => {
        this.#begin?.({ stage, effects: new Map() });
        stage.signal.addEventListener("abort", () => {
          // Its device was lost, and its particles with it.
          this.#endAll();
          this.#expectRun();
          queueMicrotask(() => this.#player?.state === "starting" || this.#begin?.());
        });
      },
      beforeFrame: () => this.#playing.forEach((_, playing) => playing.follow(this.#pointer)),
    };
    this.#expectRun();
    const options = { guest, paused: true, motion: "full" } as MountOptions;
    const player = (this.#player = mount(this.#layer.canvas, "overlay", options));
    player.addEventListener("frame", () => this.#tidy());
    player.addEventListener("error", (event) => {
      event.preventDefault();
      if (player.state === "fallback") {
        this.#player = undefined; // the next play tries again
        player.destroy();
        this.#begin?.();
      }
      this.#report(event.error as Error);
    });
  }

  async #load(effect: Effect, key: unknown) {
    if (!this.#player) {
      this.#mount();
    }
    const run = await this.#run;
    if (!run) {
      return undefined;
    }
    const { stage, effects } = run;
    const loading = effects.get(key) ?? stage.load(effect);
    effects.delete(key);
    for (const [oldKey, old] of effects) {
      if (effects.size >= SPARE_EFFECTS && ![...this.#playing.values()].includes(oldKey)) {
        effects.delete(oldKey);
        old.then(
          ({ effect }) => stage.instance.c.overlayUnload(effect),
          () => {},
        );
      }
    }
    effects.set(key, loading);
    loading.catch(() => effects.delete(key));
    return [stage, await loading] as const;
  }

  async #start(playing: Playing, effect: Effect, key: unknown): Promise<void> {
    if (playing.isDone) {
      return;
    }
    this.#playing.set(playing, key);
    this.#setIdle(false);
    try {
      const loaded = await this.#load(effect, key);
      if (loaded && !playing.isDone) {
        playing.start(...loaded, (error) => this.#report(error), this.#pointer);
        this.#layer.show();
        return this.#player!.resume();
      }
    } catch (error) {
      if (!playing.isDone) {
        this.#report(error as Error);
      }
    }
    playing.kill();
    this.#tidy();
  }

  #endAll(): void {
    this.#playing.forEach((_, playing) => playing.end());
    this.#tidy();
  }

  #tidy(): void {
    this.#playing.forEach((_, playing) => playing.isDone && this.#playing.delete(playing));
    if (this.#playing.size === 0 && !this.#isIdle) {
      this.#player?.pause();
      this.#layer.hide();
      this.#setIdle(true);
    }
  }

  #setIdle(isIdle: boolean): void {
    if (this.#isIdle !== isIdle) {
      this.#isIdle = isIdle;
      this.dispatchEvent(new Event(isIdle ? "idle" : "active"));
    }
  }

  #report(error: Error): void {
    const event = new ErrorEvent("error", { error, message: error.message, cancelable: true });
    if (this.dispatchEvent(event) && error.name !== "NotSupportedError") {
      console.error(error);
    }
  }
}

/** A layer over the whole window. It takes no input, and downloads nothing until it is used. */
export function createOverlay(options: OverlayOptions = {}): Overlay {
  return new Overlay(options);
}
