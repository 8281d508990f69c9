// Sprites, a shape and text, in one batch.
import { createRenderer } from "mote-scene/gpu";

const STAR = `data:image/svg+xml,${encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32" viewBox="-16 -16 32 32">
    <path fill="#ffc857" d="M0-15Q2-2 15 0Q2 2 0 15Q-2 2-15 0Q-2-2 0-15"/></svg>`,
)}`;

const gpu = await createRenderer();
const screen = gpu.canvas(document.querySelector("canvas")!);

const atlas = gpu.atlas();
const { star } = await atlas.add({ star: STAR });
const font = await atlas.font();
const batch = atlas.batch();

gpu.loop(({ time }) => {
  const [x, y] = [innerWidth / 2, innerHeight / 2];
  for (let i = 0; i < 2000; i++) {
    const [angle, radius] = [i * 2.39996 + time / 8, 20 * Math.sqrt(i)];
    const scale = 0.6 + 0.4 * Math.sin(radius / 40 - 2 * time);
    batch.add(star, x + radius * Math.cos(angle), y + radius * Math.sin(angle), angle, scale);
  }
  batch.rectangle([x - 110, y - 36, 220, 72], "#3b2a7a", { cornerRadius: 36 });
  batch.text(font, "Sprites", { position: [x, y], anchor: [0.5, 0.5], size: 40 });
  batch.render({ target: screen, clear: "#120c2b" });
});
