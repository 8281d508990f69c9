// mote-scene/overlay: effects that play over a page, in its own CSS pixels.
export type { Anchor } from "./anchor.js";
export {
  createOverlay,
  type Overlay,
  type OverlayEventMap,
  type OverlayOptions,
} from "./overlay.js";
export type { Effect, PlayOptions, Playing } from "./playing.js";
