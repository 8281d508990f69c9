// For tests of `mount`, on a canvas that fills the page.
import assert from "node:assert/strict";
import type { MountOptions, Player, What } from "mote-scene";
import type { Page } from "playwright-core";
import type { PNG } from "pngjs";
import { screenshot } from "./picture.js";

export const CANVAS = '<canvas style="position:fixed; width:100%; height:100%"></canvas>';

export const TINT = `// Teinte à régler
struct Uniforms { tint: vec3f, mouse: vec2f }
@group(0) @binding(0) var<uniform> u: Uniforms;
@fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return vec4f(select(u.tint, vec3f(1), distance(at.xy, u.mouse) < 5), 1);
}`;

declare global {
  /** The one that `mounted` made last. */
  const player: Player;
}

/** Gives the errors that came before the first frame. */
export function mounted(page: Page, what: What, options: MountOptions = {}): Promise<string[]> {
  return page.evaluate(
    async (json) => {
      const [what, options] = JSON.parse(json) as [What, MountOptions];
      const errors: string[] = [];
      const holder = window as { player?: Player };
      holder.player?.destroy();
      holder.player = mote.mount(document.querySelector("canvas")!, what, options);
      player.addEventListener("error", ({ message }) => errors.push(message));
      await player.ready;
      return errors;
    },
    JSON.stringify([what, options]),
  );
}

export async function show(page: Page, what: What, options: MountOptions = {}): Promise<PNG> {
  assert.deepEqual(await mounted(page, what, options), []);
  return screenshot(page);
}
