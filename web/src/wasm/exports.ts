// What each module exports, by its files in web/wasm. A pointer is a number.
import type * as Calls from "./generated/calls.js";

/** Only some modules open in one way, can seek, or know their duration. */
export interface HostExports
  extends
    Calls.HostCalls,
    Partial<Calls.OwnSceneCalls & Calls.SeekCalls & Pick<Calls.LibraryCalls, "duration">> {
  memory: WebAssembly.Memory;
  _initialize: () => void;
}

export type BackdropExports = HostExports & Calls.BackdropCalls;
export type LibraryExports = HostExports & Calls.LibraryCalls;
