// What each module exports, by its files in web/wasm. A pointer is a number.
import type * as Calls from "./generated/calls.js";

export interface ModuleExports extends Calls.MemoryCalls {
  memory: WebAssembly.Memory;
  _initialize: () => void;
}

/** Only some scenes' modules open in one way, can seek, or know their duration. */
export type HostExports = ModuleExports &
  Calls.HostCalls &
  Partial<Calls.OwnSceneCalls & Calls.SeekCalls & Pick<Calls.LibraryCalls, "duration">>;

export type BackdropExports = HostExports & Calls.BackdropCalls;
export type LibraryExports = HostExports &
  Calls.FilesCalls &
  Calls.LibraryCalls &
  Calls.OverlayCalls;
export type ConfettiExports = ModuleExports & Calls.ConfettiCalls;
