/** A WGSL file's URL, a library entry such as "noise/simplex2", or the text itself. */
export type Part = string | { wgsl: string; name?: string };

/** An effect with a name and its files, as `mote-scene/looks/NAME` gives one. */
export interface Look {
  name: string;
  effect: object;
  /** The URL of each file, by its path in the effect. */
  files?: Record<string, string>;
}

/**
 * A ready scene's or a look's name; the URL of an effect, a WGSL file or a scene's own module; WGSL
 * parts, which are joined in order; a look; or an effect's parsed JSON.
 */
export type What = Part | Part[] | Look | Omit<Look, "name">;

/**
 * Text is read as `--set` reads it. A typed array gives its numbers, and an `ArrayBuffer` or a
 * `DataView` the same as 32-bit bytes. For a file, either of those or a `Blob` is its contents, and
 * a video, a canvas or an image is a live texture.
 */
export type Value =
  | string
  | number
  | boolean
  | readonly (number | string)[]
  | URL
  | ArrayBufferView
  | ArrayBuffer
  | Blob
  | TexImageSource;

/** "auto" follows the visitor's preference for reduced motion. */
export type Motion = "auto" | "full" | "reduced";

export type State = "starting" | "running" | "fallback" | "destroyed";

export interface MountOptions {
  /** Parameters by name. */
  settings?: Record<string, Value>;
  seed?: number;
  paused?: boolean;
  motion?: Motion;
  /** Seconds to skip before the first frame. */
  time?: number;
  /** How fast its clock runs: 1 is real time. From 0 to 4. */
  speed?: number;
  /**
   * What shows without WebGPU. "auto": the scene through WebGL 2, or the gradient if that cannot
   * draw it. "gradient": that, or the scene's background. "none": nothing. Or a poster's URL, which
   * after "auto " shows only in place of the gradient.
   */
  fallback?: "auto" | "gradient" | "none" | (string & {});
}

/** A row of the scene's parameter table. */
export interface Param {
  name: string;
  type: "float" | "int" | "bool" | "choice" | "color" | "text" | "file" | "list" | "colors";
  /** The default, as text. */
  initial: string;
  /** Of each number; absent if any will do. */
  range?: [number, number];
  /** How many numbers it holds, or each item of a list does. */
  width: number;
  choices: string[];
  unit: string;
  help: string;
  /** If not, changing it starts the scene again. */
  live: boolean;
}

export interface PlayerEventMap {
  /** The first frame is on show; again after the scene has recovered from a failure. */
  ready: Event;
  /** A frame has been drawn, at the player's `time`. */
  frame: Event;
  /**
   * The scene has failed, or has refused a change and goes on: `state` tells which. Unless this is
   * cancelled, the cause also goes to the console.
   */
  error: ErrorEvent;
}
