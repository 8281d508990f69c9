// The loader. It paints a scene's stand-in at once, and fetches the rest.
import { MoteSceneElement } from "./element.js";

export { MoteSceneElement };
export type { EffectFile, SceneName, ScenePlayer, SceneSettings } from "./checked.js";
export { defineLook } from "./looks.js";
export { mount, type Player } from "./player.js";
export type * from "./types.js";

if (typeof customElements !== "undefined" && !customElements.get("mote-scene")) {
  customElements.define("mote-scene", MoteSceneElement);
}
