import { confetti } from "mote-scene/confetti";
import explosion from "mote-scene/looks/explosion";
import { createOverlay } from "mote-scene/overlay";

const overlay = createOverlay();
overlay.addEventListener("idle", () => (document.title = "All quiet"));
document.querySelector("button")!.onclick = (event) => {
  overlay.play(explosion, { at: event, scale: 0.6 });
};

const sparkler = {
  mote: 1,
  camera: { projection: "flat" }, // a unit is then a CSS pixel
  emitters: [{ rate: 0, distance_rate: 1, spread: 3.14, speed: 80, size: 4, colors: ["gold"] }],
} as const;
const trail = overlay.play({ effect: sparkler }, { at: "pointer" });
addEventListener("click", () => trail.stop());

document.querySelector("a")!.onclick = async () => {
  const left = { x: 0, y: innerHeight };
  await confetti({
    from: left,
    angle: 60,
    shapes: ["star"],
    colors: ["gold", "var(--brand, teal)"],
  });
  await confetti({ emoji: "🎉🦄", count: 30, spread: 360, speed: 700 });
};
