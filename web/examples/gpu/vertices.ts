// A world with no renderer, drawn on a 2D canvas.
import { createWorld } from "mote-scene/gpu";

const canvas = document.querySelector("canvas")!;
const context = Object.assign(canvas, { width: innerWidth, height: innerHeight }).getContext("2d")!;
const { width, height } = canvas;

const world = await createWorld({ up: [0, -1, 0] });
const spray = { rate: 400, spread: 0.3, speed: [9, 12], gravity: [0, -10, 0], life: 2, size: 0.1 };
const effect = await world.load({ mote: 1, emitters: [spray] });
world.play(effect, { position: [width / 2, height, 0], scale: height / 8 });

function draw(): void {
  const camera = { position: [width / 2, height / 2], zoom: 1 } as const;
  const { vertices } = world.step(1 / 60).vertices({ camera, width, height });
  context.clearRect(0, 0, width, height);
  context.fillStyle = "#7fd4ff";
  for (let at = 0; at < vertices.length; at += 4 * 9) {
    context.fillRect(vertices[at]!, vertices[at + 1]!, 2, 2);
  }
  requestAnimationFrame(draw);
}
draw();
