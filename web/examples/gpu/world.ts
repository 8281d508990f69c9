// Bursts of sparks, each an instance of one effect, under bloom.
import { createRenderer } from "mote-scene/gpu";

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);

const world = gpu.world();
const burst = await world.load({
  mote: 1,
  emitters: [
    {
      name: "sparks",
      rate: 0,
      bursts: [[0, 600, 0, 0]],
      spread: 3.14,
      speed: [2.5, 4],
      gravity: [0, -1, 0],
      life: [1, 2],
      size: 0.06,
      color_ramp: [
        [0, "#fff0"],
        [0.2, "white"],
        [1, "#fff0"],
      ],
      look: { brightness: 3, stretch: 0.05 },
      fields: [{ type: "drag", strength: 1.5 }],
    },
  ],
});
const post = gpu.post({ bloom: 0.5, toneMap: "film" });

gpu.loop(({ dt, index }) => {
  if (index % 30 === 0) {
    const position = [3 * Math.sin(index), Math.sin(index * 0.7), 0] as const;
    world.play(burst, { position, seed: index, tint: `hsl(${20 + 3 * index} 100% 68%)` });
  }
  world.step(dt);
  post.render(screen, (target) => {
    world.render({ target, clear: "#05060f" }, { camera: { distance: 8 } });
  });
});
