// What passes between confetti's stage, on the page, and its engine, which may be in a worker.
import type { Box } from "../overlay/anchor.js";
import type { Burst } from "./options.js";

export type Order =
  | { type: "open"; canvas: OffscreenCanvas; module: WebAssembly.Module; hasWebGpu: boolean }
  | { type: "size"; width: number; height: number; ratio: number }
  | { type: "fire"; id: number; burst: Omit<Burst, "from">; box: Box }
  | { type: "clear" };

/** After `closed` it takes no more. That has no cause if the device was lost, or there was none. */
export type Report =
  { type: "opened" } | { type: "landed"; id: number } | { type: "closed"; cause?: string };
