// Screenshots, native renders, and measures of them.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { BROWSER } from "../tools/browsers.js";
import { NATIVE_BUILD, WEB_BUILD } from "../tools/paths.js";
import { once } from "./once.js";

export type Color = [number, number, number];

const KEPT = join(WEB_BUILD, "screenshots", BROWSER);
mkdirSync(KEPT, { recursive: true });

export function runNative(program: string, ...words: string[]): Promise<string> {
  return once(JSON.stringify([program, words]), async () => {
    return (await promisify(execFile)(join(NATIVE_BUILD, program), words)).stdout;
  });
}

export async function renderNative(name: string, ...words: string[]): Promise<PNG> {
  const picture = await once(JSON.stringify([name, words]), async () => {
    const path = join(KEPT, `${name}-native.png`);
    await promisify(execFile)(join(NATIVE_BUILD, "mote"), ["render", ...words, "-o", path]);
    return readFileSync(path, "base64");
  });
  return PNG.sync.read(Buffer.from(picture, "base64"));
}

/** One with a name is kept in build-web/screenshots. */
export async function screenshot(page: Page, name?: string): Promise<PNG> {
  const bytes = await page.screenshot({ caret: "initial" });
  if (name) {
    writeFileSync(join(KEPT, `${name}.png`), bytes);
  }
  return PNG.sync.read(bytes);
}

/** Over black. */
export function colorAt({ data, width }: PNG, x: number, y: number): Color {
  const at = 4 * (y * width + x);
  return [0, 1, 2].map((channel) => (data[at + channel]! * data[at + 3]!) / 255) as Color;
}

/** Each channel is within 2. */
export function assertColor(got: Color, expected: Color, context = ""): void {
  const isNear = got.every((channel, index) => Math.abs(channel - expected[index]!) <= 2);
  assert.ok(isNear, `The colour is ${got.join()}; expected ${expected.join()}. ${context}`);
}

/** Waits for a pixel: a browser takes its own time over video and sound. */
export async function untilPixel(page: Page, x: number, y: number, color: Color) {
  for (let tries = 0; ; tries++) {
    try {
      return assertColor(colorAt(await screenshot(page), x, y), color);
    } catch (error) {
      assert.ok(tries < 40, error as Error);
      await page.waitForTimeout(50);
    }
  }
}

export function forEachPixel(picture: PNG, use: (color: Color, x: number, y: number) => void) {
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      use(colorAt(picture, x, y), x, y);
    }
  }
}

export function brightness(picture: PNG): number {
  let sum = 0;
  forEachPixel(picture, ([red, green, blue]) => (sum += red + green + blue));
  return sum / (3 * picture.width * picture.height);
}

/** The mean difference of a channel past `slack`, from 0 to 255, with `b` moved `shift` pixels left. */
export function difference(a: PNG, b: PNG, shift = 0, slack = 0): number {
  let sum = 0;
  forEachPixel(a, (color, x, y) => {
    const other = colorAt(b, (x + shift) % b.width, y);
    color.forEach(
      (channel, index) => (sum += Math.max(Math.abs(channel - other[index]!) - slack, 0)),
    );
  });
  return sum / (3 * a.width * a.height);
}

/** The red in a picture: its area in pixels, its centre, and its spread along each axis. */
export function redSpot(picture: PNG) {
  const sums = { area: 0, x: 0, y: 0, xx: 0, yy: 0 };
  forEachPixel(picture, ([red], x, y) => {
    const weight = red > 2 ? red / 255 : 0;
    sums.area += weight;
    sums.x += weight * x;
    sums.y += weight * y;
    sums.xx += weight * x * x;
    sums.yy += weight * y * y;
  });
  const { area } = sums;
  const [x, y] = [sums.x / area, sums.y / area];
  const [across, down] = [Math.sqrt(sums.xx / area - x * x), Math.sqrt(sums.yy / area - y * y)];
  return { area, x, y, across, down };
}
