// Particles that are born on an image or on text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { assertColor, colorAt, redSpot, screenshot } from "./picture.js";
import { CANVAS, mounted, show } from "./players.js";
import { visit } from "./visit.js";

// A unit is a pixel, and the source is centred on 160, 90.
function effectOf(source: object, simulation = "cpu") {
  const emitter = { name: "logo", extent: [200, 100, 0], rate: 0, speed: 0, size: 14, life: 99 };
  const births = { bursts: [[0, 2500, 0, 0]], look: { blend: "alpha" } };
  const camera = { projection: "flat", pitch: 0, view_height: 180 };
  return { mote: 1, simulation, camera, emitters: [{ ...emitter, ...births, ...source }] };
}

const HALVES = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">
  <rect width="1" height="1" fill="red"/><circle cx="1.5" cy="0.5" r="0.4" fill="blue"/></svg>`;

// Green, and lossless.
const WEBP = Buffer.from("UklGRhwAAABXRUJQVlA4TA8AAAAvAUAAAAfQ/4j+ByKi/wEA", "base64");

test("an image gives its shape and colours, on either processor", async (t) => {
  const data = Buffer.from([255, 0, 0, 255, 0, 0, 255, 255]);
  const png = PNG.sync.write(Object.assign(new PNG({ width: 2, height: 1 }), { data }));
  const files = { "/a.png": png, "/a.svg": HALVES, "/a.webp": WEBP, "/cut.svg": "<svg><g" };
  const { page } = await visit(t, { body: CANVAS, files });
  const paused = { paused: true, time: 0.05 };
  const showImage = (source: string, simulation?: string) =>
    show(page, { effect: effectOf({ shape: "image", source }, simulation) }, paused);

  for (const picture of [await showImage("a.png", "gpu"), await showImage("a.svg")]) {
    assert.ok(colorAt(picture, 110, 90)[0] > 200 && colorAt(picture, 210, 90)[2] > 200);
    assertColor(colorAt(picture, 50, 90), [0, 0, 0]);
  }
  // At its own size, of two pixels, the SVG's circle would be a square.
  assertColor(colorAt(await screenshot(page, "source-svg"), 250, 50), [0, 0, 0]);
  assert.ok(colorAt(await showImage("a.webp"), 160, 90)[1] > 200);
  const [message] = await mounted(page, {
    effect: effectOf({ shape: "image", source: "cut.svg" }),
  });
  assert.match(message!, /cut\.svg.*broken SVG/);
});

test("text is set in the browser's font, and can change", async (t) => {
  const { page } = await visit(t, { body: CANVAS });
  const births = { bursts: [], rate: 60000, size: 4, life: 0.05, prewarm: 0.1 };
  await show(page, { effect: effectOf({ shape: "text", source: "I", ...births }) });
  await page.evaluate(() => player.pause());
  const upright = redSpot(await screenshot(page, "source-text"));
  assert.ok(Math.hypot(upright.x - 160, upright.y - 90) < 2 && Math.abs(upright.down - 29) < 2);
  await assert.rejects(
    page.evaluate(() => player.set("logo.source", " ")),
    /The text ' ' is blank/,
  );
  await page.evaluate(() => player.set("logo.source", "—"));
  await page.evaluate(() => player.resume());
  for (let tries = 0; Math.abs(redSpot(await screenshot(page)).across - 58) > 3; tries++) {
    assert.ok(tries < 100, "The dash never came.");
    await page.waitForTimeout(100);
  }
});
