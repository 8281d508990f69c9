// Compiled against the packed types of mote-scene/gpu, and never run.
import { createRenderer, showPanel } from "mote-scene/gpu";

using gpu = await createRenderer();
// @ts-expect-error: there is no such format
gpu.texture({ width: 1, height: 1, format: "rgba9unorm" });
// @ts-expect-error: nor such a sprite
void (await gpu.atlas().add({ hero: "hero.png" })).villain;
// @ts-expect-error: a buffer is not a mesh
(await gpu.shader("")).render(gpu.target(), { mesh: gpu.buffer({ size: 4 }) });

await gpu.world().load(JSON.parse("{}") as object);
// @ts-expect-error: an emitter has a rate
await gpu.world().load({ mote: 1, emitters: [{ rat: 1 }] });
// @ts-expect-error: a galaxy has a count
await gpu.scene("galaxy", { settings: { cuont: 1 } });
const galaxy = await gpu.scene("galaxy");
showPanel(galaxy);
await galaxy.set("post_bloom", 1);
// @ts-expect-error: likewise
await galaxy.set("cuont", 1);
await (await gpu.scene("boom.json", { settings: { "any.name": 1 } })).set("another", [1, 2]);
