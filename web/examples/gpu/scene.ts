// A ready scene, with a panel for its parameters.
import { createRenderer, showPanel } from "mote-scene/gpu";

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);

const scene = await gpu.scene("galaxy", { settings: { count: 1_000_000, post_bloom: 0.3 } });
showPanel(scene);
gpu.loop(({ time }) => scene.render(screen, time));
