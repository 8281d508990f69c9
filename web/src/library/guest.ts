// What the overlay needs of a session: a scene that is a world, and a way to load effects into it.
import type { What } from "../types.js";
import type { LibraryExports } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";

export interface GuestStage {
  instance: Instance<LibraryExports>;
  /** Aborts when the session ends. */
  signal: AbortSignal;
  /** Gives the effect's handle. */
  load(what: What): Promise<bigint>;
}

export interface Guest {
  /** Once for each session. */
  started(stage: GuestStage): void;
  beforeFrame(): void;
}
