// The peers as a page runs them, for web/bench.
import { tsParticles } from "@tsparticles/engine";
import { loadSlim } from "@tsparticles/slim";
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
