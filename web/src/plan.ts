import type { Blobs, Bytes } from "./download.js";
import type { MountOptions, What } from "./types.js";

export type Options = Omit<MountOptions, "settings">;

/** All that the page has asked for. The loader keeps it, so a scene can start again from it. */
export interface Plan extends Options {
  canvas: HTMLCanvasElement;
  what: What;
  /** The file that `what` names, if the loader has asked for it already. */
  file?: Promise<Bytes>;
  /** As text, by `keyOf` their names. */
  settings: Map<string, string>;
  blobs: Blobs;
  sound?: AudioNode;
  /** The custom element, if the settings are its attributes. */
  element?: HTMLElement & { expose(names: string[]): void };
}

export interface Listener {
  shown(): void;
  /** A change was wrong, and the scene goes on without it. */
  refused(error: unknown): void;
  failed(error: unknown, deviceWasLost?: boolean): void;
}

export const SCENE_NAME = /^[^./:]*$/;
export const WGSL_FILE = /\.wgsl([?#]\S*)?$/i;

const MOST_TIME = 3600;

export function keyOf(name: string): string {
  return name.toLowerCase().replaceAll("-", "_");
}

/** The window that shows a node, which in an iframe is not the one that runs this script. */
export function viewOf(node: Element): typeof window {
  return node.ownerDocument.defaultView ?? window;
}

export function checkOptions({ seed = 0, time = 0, motion = "auto" }: Options): void {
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
