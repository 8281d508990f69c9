// The peers as a page runs them, for web/bench.
import { tsParticles } from "@tsparticles/engine";
import { loadSlim } from "@tsparticles/slim";
import confetti from "canvas-confetti";
import { peers as emitters } from "./cases/emitter.js";
import { peers as geometry } from "./cases/geometry.js";
import { medianTime } from "./timing.js";

export { showSprites } from "./cases/sprites.js";

export function timePeer(name: string, count: number): number {
  const peer = [...emitters, ...geometry].find((each) => each.name === name)!;
  return medianTime(peer.prepare(count));
}

/** Drifting dots, linked within the backdrop's 150 px. */
export async function showLinkedParticles(count: number): Promise<void> {
  await loadSlim(tsParticles);
  const container = await tsParticles.load({
    options: {
      particles: {
        number: { value: count },
        links: { enable: true, distance: 150 },
        move: { enable: true, speed: 1, outModes: "bounce" },
      },
    },
  });
  if (container?.particles.count !== count) {
    throw new Error(`tsParticles has ${container?.particles.count} particles; expected ${count}.`);
  }
}

/** On the page's thread: its default instance draws in a worker. The pieces stay in the window. */
export function showConfetti(count: number): void {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = "position:fixed;inset:0;width:100%;height:100%";
  const fire = confetti.create(canvas, { resize: true, useWorker: false });
  void fire({ particleCount: count, spread: 360, gravity: 0, ticks: 36_000 });
}
