// The loader. It paints a scene's stand-in at once, and fetches the rest.
import { MoteSceneElement } from "./element.js";

export { MoteSceneElement };
export { defineLook } from "./looks.js";
export { mount, type Player } from "./player.js";
export type * from "./types.js";

if (typeof customElements !== "undefined" && !customElements.get("mote-scene")) {
  customElements.define("mote-scene", MoteSceneElement);
}
