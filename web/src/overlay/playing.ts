// One effect that plays on an overlay.
import { expect, expectNumber, expectOptions } from "../arguments.js";
import type { GuestStage, Loaded } from "../library/guest.js";
import { keyOf } from "../plan.js";
import { resolve } from "../runtime/style-watcher.js";
import type { Look } from "../types.js";
import { type Anchor, anchorOf, boxOf } from "./anchor.js";

/** A look; an effect's parsed JSON, as `{ effect }`; its URL; or a ready effect's name. */
export type Effect = string | Look | Omit<Look, "name">;

type Setting = string | number | boolean | readonly (number | string)[];

export interface PlayOptions {
  /** Where its origin is. It follows an element, or the pointer. Default: the window's middle. */
  at?: Anchor | "pointer";
  /** At 1, the height that its camera shows takes 500 CSS pixels. */
  scale?: number;
  /** In degrees, clockwise. */
  rotation?: number;
  /** How fast its clock runs, up to 100. */
  speed?: number;
  /** Default: a new one each time. */
  seed?: number;
  /** Seconds after which it is stopped. Without it, an effect that never ends plays until `stop`. */
  duration?: number;
  /** Its own values for its emitters' live parameters. */
  settings?: Record<string, Setting>;
}

export interface Point {
  x: number;
  y: number;
}

function readAnchor(at: unknown): Anchor | "pointer" {
  return at === "pointer" ? at : anchorOf(at, "at");
}

function readSetting(name: unknown, value: unknown): [string, string] {
  const isValue = /string|number|boolean/.test(typeof value) || Array.isArray(value);
  expect(typeof name === "string", "argument 'name'", name, "a string");
  expect(isValue, `value of '${name as string}'`, value, "text, a number, a boolean or an array");
  return [keyOf(name as string), resolve(document.documentElement, String(value)) ?? ""];
}

export class Playing {
  /** Resolves when its last particle has gone, or it could not be played. It never rejects. */
  readonly done: Promise<void>;
  readonly #options: PlayOptions;
  readonly #early: [string, string][];
  #settle!: () => void;
  #at: Anchor | "pointer";
  #place?: Point;
  #live?: Loaded & { stage: GuestStage; row: bigint; since: number };
  #isDone = false;

  /** @internal */
  constructor(options: PlayOptions) {
    expectOptions(options, ["at", "scale", "rotation", "speed", "seed", "duration", "settings"]);
    const { at = { x: innerWidth / 2, y: innerHeight / 2 }, settings = {} } = options;
    expectNumber("scale", options.scale, 0.001, 1000);
    expectNumber("rotation", options.rotation, -1e6, 1e6);
    expectNumber("speed", options.speed, 0, 100);
    expectNumber("seed", options.seed, 0, 2 ** 32 - 1);
    expectNumber("duration", options.duration, 0, 1e6);
    expect(typeof settings === "object" && settings, "option 'settings'", settings, "an object");
    this.#options = { ...options };
    this.#at = readAnchor(at);
    this.#early = Object.entries(settings).map((entry) => readSetting(...entry));
    this.done = new Promise((resolve) => (this.#settle = resolve));
  }

  get isDone(): boolean {
    return this.#isDone;
  }

  /** It travels there through the next frame, and leaves its particles behind. */
  moveTo(at: Anchor | "pointer"): void {
    this.#at = readAnchor(at);
  }

  /** One of its emitters' live parameters. A wrong one changes nothing: it throws, or before
   * the effect has started, raises the overlay's `error`.
   */
  set(name: string, value: Setting): void {
    const setting = readSetting(name, value);
    if (this.#live) {
      const { stage, effect, world, row } = this.#live;
      const { instance } = stage;
      const set = (name: number, text: number) =>
        instance.c.overlaySet(world, row, effect, name, text);
      if (instance.call(set, ...setting)) {
        throw new TypeError(instance.lastError().message);
      }
    } else {
      this.#early.push(setting);
    }
  }

  /** Ends its births. It is done when the particles that it has are gone. */
  stop(): void {
    if (this.#live) {
      this.#live.stage.instance.c.overlayStop(this.#live.world, this.#live.row, false);
    } else {
      this.end();
    }
  }

  /** Removes it at once. */
  kill(): void {
    this.#live?.stage.instance.c.overlayStop(this.#live.world, this.#live.row, true);
    this.end();
  }

  /** @internal */
  end(): void {
    this.#isDone = true;
    this.#live = undefined;
    this.#settle();
  }

  /** @internal */
  start(
    stage: GuestStage,
    { effect, world }: Loaded,
    refused: (error: Error) => void,
    pointer?: Point,
  ): void {
    const { seed = Math.random() * 2 ** 32, speed = 1 } = this.#options;
    const row = stage.instance.c.overlayPlay(world, effect, seed + 1, speed);
    if (!row) {
      throw stage.instance.lastError();
    }
    this.#live = { stage, effect, world, row, since: stage.instance.c.time() };
    this.follow(pointer);
    for (const setting of this.#early.splice(0)) {
      try {
        this.set(...setting);
      } catch (error) {
        refused(error as Error);
      }
    }
  }

  /** @internal Before each frame. */
  follow(pointer?: Point): void {
    if (!this.#live) {
      return;
    }
    const { stage, effect, world, row, since } = this.#live;
    const { c } = stage.instance;
    const { scale = 1, rotation = 0, duration = Infinity } = this.#options;
    const at = this.#at;
    const hasLeft = at instanceof Element && !at.isConnected;
    const place = at === "pointer" ? pointer : hasLeft ? this.#place : boxOf(at);
    if (c.overlayIsDone(world, row)) {
      return this.end();
    }
    if (hasLeft || c.time() - since >= duration) {
      this.stop();
    }
    if (place && (place.x !== this.#place?.x || place.y !== this.#place.y)) {
      c.overlayMove(
        world,
        row,
        effect,
        place.x,
        place.y,
        scale,
        (rotation * Math.PI) / 180,
        !this.#place,
      );
      this.#place = place;
    }
  }
}
