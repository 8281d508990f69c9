// What must compile against the package, and what must not. package.test.ts also gives it to `tsc`
// in a project of its own. Nothing runs it.
import { type EffectFile, mount, type MountOptions, type Player } from "mote-scene";
import type { SceneSettings, Value, What } from "mote-scene";

declare const canvas: HTMLCanvasElement;
declare const text: string;
declare const values: Record<string, Value>;
declare const options: MountOptions;
declare const what: What;
declare const imported: { mote: number; emitters: { shape: string; fields: { type: string }[] }[] };

const player = mount(canvas, "galaxy", { settings: { count: 9, yaw: "45deg", "post-bloom": 1 } });
player.addEventListener("error", (event) => event.message.length);
await player.set("post_tone_map", "aces");
await player.set("post-tone-map", text);
await player.set("count", null);
await player.set("background", [0, 0, 0]);
await player.set(text, 1);
await player.set(`post_${text}`, 1);
player.get("twist");
export const players: Player[] = [player, mount(canvas, "flow"), mount(canvas, what, options)];
let current = mount(canvas, "flow");
current = mount(canvas, "galaxy");
current.destroy();

mount(canvas, "backdrop", { settings: { mode: "flow", theme: "var(--theme)", glass: "nav" } });
mount(canvas, "backdrop", { settings: { mode: text, palette: "red, blue" }, seed: 1 });
mount(canvas, "smoke", { settings: { "camera.yaw": 1, pitch: "0.2" } });
mount(canvas, "tiles", { settings: { image: new Blob(), smooth: true } });
mount(canvas, "galaxy", { settings: values });
mount(canvas, "galaxy", options);
mount(canvas, text, { settings: { anything: 1 } });
await mount(canvas, "ripple.wgsl", { settings: { anything: 1 } }).set("other", 2);
mount(canvas, ["noise/simplex2", { wgsl: text }], { settings: { anything: 1 } });
mount(canvas, { effect: imported });
mount(canvas, { effect: JSON.parse(text) as object });
mount(canvas, {
  effect: { mote: 1, emitters: [{ fields: [{ type: "vortex", axis: [0, 0, 1] }] }] },
});
export const crowds: EffectFile = {
  mote: 1,
  emitters: [
    { fields: [{ type: "liquid", spacing: 0.05 }], look: { surface: true } },
    { fields: [{ type: "flock" }, { type: "collide" }, { type: "foam" }] },
  ],
};
export const effect: EffectFile = { mote: 1, scene: "galaxy", params: { twist: 2 } };
export const settings: SceneSettings["flow"] = { draw: "splat", post_grain: 0.1 };
mount(canvas, { effect });
mount(canvas, "flow", { settings });

// @ts-expect-error: a misspelt name
mount(canvas, "galaxy", { settings: { count: 9, twsit: 1 } });
// @ts-expect-error: another scene's name
mount(canvas, "galaxy", { settings: { mode: text } });
// @ts-expect-error: a misspelt choice
mount(canvas, "backdrop", { settings: { mode: "contour" } });
// @ts-expect-error: a count is no switch
mount(canvas, "galaxy", { settings: { count: true } });
// @ts-expect-error: a misspelt name
await player.set("cuont", 1);
// @ts-expect-error: a misspelt choice
await player.set("post_tone_map", "acse");
// @ts-expect-error: a misspelt name
player.get("cuont");
// @ts-expect-error: a seed is a number
player.reseed("1");
// @ts-expect-error: a misspelt key
mount(canvas, { effect: { mote: 1, emitters: [{ rate: 1, look: { blned: "add" } }] } });
// @ts-expect-error: another field's key
mount(canvas, { effect: { mote: 1, emitters: [{ fields: [{ type: "drag", axis: 1 }] }] } });
// @ts-expect-error: a liquid's key
mount(canvas, { effect: { mote: 1, emitters: [{ fields: [{ type: "flock", spacing: 1 }] }] } });
// @ts-expect-error: another scene's parameter
mount(canvas, { effect: { mote: 1, scene: "flow", params: { twist: 2 } } });
// @ts-expect-error: a misspelt name
export const wrong: SceneSettings["flow"] = { drwa: "splat" };

document.querySelector("mote-scene")?.player?.pause();
document.querySelector("mote-scene")!.mode = "flow";
