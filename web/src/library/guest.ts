// What the overlay needs of a session: a scene that is a world, and a way to load effects into it.
import type { What } from "../types.js";
import type { LibraryExports } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";

/** The handles of an effect, and of the world that plays it. */
export interface Loaded {
  effect: bigint;
  world: bigint;
}

export interface GuestStage {
  instance: Instance<LibraryExports>;
  /** Aborts when the session ends. */
  signal: AbortSignal;
  load(what: What): Promise<Loaded>;
}

export interface Guest {
  /** Once for each session. */
  started(stage: GuestStage): void;
  beforeFrame(): void;
}
