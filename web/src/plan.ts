import type { Bytes } from "./download.js";
import type { Guest } from "./library/guest.js";
import type { MountOptions, State, Value, What } from "./types.js";

/** What can change while a player lives, besides its settings. */
export interface Options extends Omit<MountOptions, "settings"> {
  sound?: AudioNode | HTMLMediaElement | null;
}

/** All that the page has asked for. The loader keeps it, so a scene can start again from it. */
export interface Plan extends Options {
  canvas: HTMLCanvasElement;
  what: What;
  /** The effect file that `what` names; and once that has come, its JSON, or false. */
  file?: Promise<Bytes>;
  effect?: unknown;
  /** The page has asked for a time since it started. */
  isScrubbed?: boolean;
  /** The overlay, which has a scene of its own in place of `what`. */
  guest?: Guest;
  /** As a CSS background, while it is to be shown. */
  poster?: string;
  /** By `keyOf` their names. */
  settings: Map<string, Value>;
  /** Each `blob:` URL is opened at once, since the page may revoke it. */
  blobs: Map<string, Promise<Response>>;
  /** The custom element, if the settings are its attributes. */
  element?: HTMLElement & { expose(names: string[]): void; onready?: (event: Event) => void };
}

/** The loader's side of a player, as the runtime sees it. */
export interface Host extends EventTarget {
  readonly ready: Promise<boolean>;
  readonly state: State;
  change(name: string): void;
  enter(state?: State): void;
  report(cause: unknown): void;
  destroy(): void;
}

export function keyOf(name: string): string {
  return name.toLowerCase().replaceAll("-", "_");
}

/** The window that shows a node, which in an iframe is not the one that runs this script. */
export function viewOf(node: Element): typeof window {
  return node.ownerDocument.defaultView ?? window;
}
