// The loader. It fetches the rest only once it has found WebGPU.
import { MoteSceneElement } from "./element.js";

export { MoteSceneElement };
export { mount, type Player } from "./player.js";
export type * from "./types.js";

if (typeof customElements !== "undefined" && !customElements.get("mote-scene")) {
  customElements.define("mote-scene", MoteSceneElement);
}
