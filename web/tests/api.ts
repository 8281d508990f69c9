// Pages that have mote-scene/gpu, as `api`, and some help in reading its results.
import type * as Api from "mote-scene/gpu";
import type { TestContext } from "node:test";
import type { Page } from "playwright-core";
import { type Visit, visit } from "./visit.js";

declare global {
  const api: typeof Api;
  /** How a call fails, as "TypeError: ...", or with a MoteError's code in place of the name. */
  function failure(call: () => unknown): Promise<string>;
  /** Reads an RGBA8 texture, and gives its pixel at any place. */
  function pixelsOf(from: Api.Texture | Api.Target): Promise<(x: number, y: number) => number[]>;
}

function installHelp(): void {
  const help: Pick<typeof globalThis, "failure" | "pixelsOf"> = {
    async failure(call) {
      try {
        await call();
        return "no error";
      } catch (error) {
        const { code, name, message } = error as Api.MoteError;
        return `${code ?? name}: ${message}`;
      }
    },
    async pixelsOf(from) {
      const { width } = from;
      const bytes = new Uint8Array(await ("texture" in from ? from.texture : from).read());
      return (x, y) => [...bytes.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
    },
  };
  Object.assign(window, help);
}

export async function visitApi(t: TestContext, plan: Visit = {}): Promise<Page> {
  const script = 'import * as api from "/mote/gpu.js"; window.api = api;';
  const { page } = await visit(t, {
    body: "",
    ...plan,
    files: { "/page.js": script, ...plan.files },
  });
  await page.evaluate(installHelp);
  return page;
}

export const FLAT = `@group(0) @binding(0) var<uniform> color: vec4f;
  @fragment fn paint() -> @location(0) vec4f { return color; }`;
export const SAMPLED = `@group(0) @binding(0) var image: texture_2d<f32>;
  @group(0) @binding(1) var image_sampler: sampler;
  @fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(image, image_sampler, uv);
  }`;
export const [RED, GREEN, BLUE, NONE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
