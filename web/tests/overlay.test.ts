import type { Overlay, Playing } from "mote-scene/overlay";
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { prefer } from "./media.js";
import { assertColor, brightness, colorAt, redSpot, screenshot, untilPixel } from "./picture.js";
import { assertAsleep, BACKENDS, moving, visit } from "./visit.js";

declare const overlay: Overlay;
declare const events: string[];
declare const made: { last: Playing };

const LOOK = { blend: "alpha", softness: 0 };
const STILL = { name: "dot", rate: 0, bursts: [[0, 1, 0, 0]], speed: 0, life: 600, space: "local" };

/** A red disc, 20 pixels across, 30 to the right of its origin. */
const DOT = {
  mote: 1,
  camera: { projection: "flat", view_height: 50 },
  emitters: [{ ...STILL, position: [3, 0, 0], size: 2, colors: ["red"], look: LOOK }],
};

function imageOf(...color: number[]): Buffer {
  const image = new PNG({ width: 1, height: 1 });
  image.data.set([...color, 255]);
  return PNG.sync.write(image);
}

const TILE = JSON.stringify({
  mote: 1,
  camera: { projection: "flat" },
  emitters: [{ ...STILL, size: 20, look: { ...LOOK, image: "tile.png" } }],
});

const FILES = {
  "/page.js": `import { createOverlay } from "/mote/overlay.js";
    Object.assign(window, { overlay: createOverlay(), events: [], made: {} });
    overlay.addEventListener("error", (event) => (event.preventDefault(), events.push(event.message)));
    ["active", "idle"].forEach((type) => overlay.addEventListener(type, () => events.push(type)));`,
  "/a/tile.json": TILE,
  "/b/tile.json": TILE,
  "/a/tile.png": imageOf(0, 255, 0),
  "/b/tile.png": imageOf(0, 0, 255),
};

const BODY =
  '<p style="position:fixed; margin:0; left:40px; top:30px; width:20px; height:20px"></p>';

const takeEvents = (page: Page) => page.evaluate(() => events.splice(0));

async function assertDot(page: Page, x: number, y: number, radius: number): Promise<void> {
  await untilPixel(page, x, y, [255, 0, 0]);
  const spot = redSpot(await screenshot(page));
  assert.ok(Math.hypot(spot.x + 0.5 - x, spot.y + 0.5 - y) < 0.6, `at ${spot.x}, ${spot.y}`);
  assert.ok(Math.abs(Math.sqrt(spot.area / Math.PI) - radius) < 1, `${spot.area} pixels`);
}

async function cleared(page: Page): Promise<void> {
  await page.evaluate(async () => {
    overlay.clear();
    await probe.until(() => overlay.isIdle);
    events.length = 0;
  });
}

for (const [backend, before] of Object.entries(BACKENDS)) {
  test(`the overlay on ${backend}`, async (t) => {
    const { page, site } = await visit(t, { body: BODY, files: FILES, before });
    assert.ok(!site.log.some((path) => /runtime|wasm/.test(path)));
    const listeners = await page.evaluate(() => probe.listeners);

    await t.test("sleeps until the pointer is seen, then plays there and follows it", async () => {
      const wasCleared = await page.evaluate((effect) => {
        const waiting = overlay.play({ effect }, { at: "pointer" });
        overlay.clear();
        overlay.play({ effect }, { at: "pointer" });
        return waiting.isDone;
      }, DOT);
      assert.ok(wasCleared);
      assert.ok(await page.evaluate(() => overlay.isIdle));
      await page.evaluate(async (effect) => {
        const other = overlay.play({ effect });
        await probe.until(() => Boolean(document.querySelector("mote-overlay")));
        other.kill();
        await probe.until(() => overlay.isIdle);
      }, DOT);
      await assertAsleep(page);
      await page.mouse.move(100, 100);
      await assertDot(page, 130, 100, 10);
      await page.mouse.move(200, 50);
      await assertDot(page, 230, 50, 10);
      assert.equal(await page.evaluate(() => document.elementFromPoint(50, 40)!.tagName), "P");
      await cleared(page);
    });

    await t.test("follows an element, scaled and turned, with values of its own", async () => {
      await page.evaluate((effect) => {
        const at = document.querySelector("p")!;
        made.last = overlay.play(
          { effect },
          { at, scale: 2, rotation: 90, settings: { "dot.look-size": "var(--none, 0.5)" } },
        );
      }, DOT);
      await assertDot(page, 50, 100, 10);
      await page.evaluate(() => {
        document.querySelector("p")!.style.left = "140px";
        made.last.set("dot.look_size", 1);
      });
      await assertDot(page, 150, 100, 20);
      await assert.rejects(
        page.evaluate(() => made.last.set("dot.rait", 1)),
        /TypeError: .*'dot.rate'/,
      );
      await cleared(page);
    });

    await t.test("each effect finds its own files", async () => {
      await page.evaluate((json) => {
        const files = { "./tile.png": "/a/tile.png" };
        overlay.play("/a/tile.json", { at: { x: 50, y: 50 } });
        overlay.play("/b/tile.json", { at: { x: 100, y: 50 } });
        overlay.play({ effect: JSON.parse(json) as object, files }, { at: { x: 150, y: 50 } });
      }, TILE);
      await untilPixel(page, 50, 50, [0, 255, 0]);
      await untilPixel(page, 150, 50, [0, 255, 0]);
      await untilPixel(page, 100, 50, [0, 0, 255]);
      await cleared(page);
    });

    await t.test("it sleeps when the last has ended, and says so", async () => {
      await page.evaluate(async (dot) => {
        const once = { ...dot, emitters: [{ ...dot.emitters[0], life: 0.1 }] };
        const stream = { mote: 1, emitters: [{ rate: 50, life: 0.1 }] };
        const mortal = { code: "fn spawn() { particle.life = 0.1; }" };
        const programmed = { ...dot, emitters: [{ ...dot.emitters[0], wgsl: mortal }] };
        const all = [
          overlay.play({ effect: once }),
          overlay.play({ effect: stream }, { duration: 0.2 }),
          overlay.play({ effect: programmed }),
        ];
        await probe.until(() => all.every(({ isDone }) => isDone) && overlay.isIdle);
      }, DOT);
      assert.deepEqual(await takeEvents(page), ["active", "idle"]);
      assert.equal(brightness(await screenshot(page)), 0);
      assert.equal(await page.evaluate(() => document.querySelector("mote-overlay")), null);
      await assertAsleep(page);
    });

    await t.test("a wrong effect raises an error, and the rest play on", async () => {
      await page.evaluate(async (effect) => {
        overlay.play({ effect }, { at: { x: 50, y: 50 } }).set("nope", 1);
        await overlay.play("/missing.json").done;
        await overlay.play({ effect: { mote: 1, emitters: [{ rate: -1 }] } }).done;
        await overlay.play("galaxy").done;
      }, DOT);
      assert.match(
        (await takeEvents(page)).join("\n"),
        /^active\n.*'nope'.*\n.*404.*\n.*emitters\[0].rate.*\n.*"emitters"/,
      );
      await assertDot(page, 80, 50, 10);
      await cleared(page);
    });

    if (backend === "webgpu") {
      await t.test("an effect that shades its pixels is played on the GPU", async () => {
        await page.evaluate((dot) => {
          const wgsl = { code: "fn shade(uv: vec2f) -> vec4f { return vec4f(0, 1, 0, 1); }" };
          const emitters = [{ ...dot.emitters[0], wgsl, look: { method: "quads" } }];
          overlay.play({ effect: { ...dot, emitters } }, { at: { x: 50, y: 50 } });
          overlay.play({ effect: dot }, { at: { x: 50, y: 120 } });
        }, DOT);
        await moving(page);
        await untilPixel(page, 80, 50, [0, 255, 0]);
        await assertDot(page, 80, 120, 10);
        await cleared(page);
      });

      await t.test("after a lost device it plays again", async () => {
        await page.evaluate(async (effect) => {
          await probe.loseDevice();
          await probe.until(() => probe.devices.length === 2);
          overlay.play({ effect }, { at: { x: 50, y: 120 } });
        }, DOT);
        await assertDot(page, 80, 120, 10);
        await cleared(page);
      });
    }

    await t.test("once disposed, it frees everything and plays nothing", async () => {
      await page.evaluate((effect) => void (made.last = overlay.play({ effect })), DOT);
      await moving(page);
      await page.evaluate(async (effect) => {
        overlay[Symbol.dispose]();
        made.last.stop();
        await Promise.all([made.last.done, overlay.play({ effect }).done]);
        await probe.until(() => probe.held.size === 0);
      }, DOT);
      assert.equal(await page.evaluate(() => probe.listeners), listeners - 2);
      assertColor(colorAt(await screenshot(page), 190, 90), [0, 0, 0]);
    });
  });
}

test("the overlay names a wrong argument, and spares those who prefer reduced motion", async (t) => {
  const { page, site } = await visit(t, { body: "", files: FILES });
  const play = (...given: unknown[]) =>
    page.evaluate((given) => overlay.play(...(given as ["smoke"])).done, given);
  await assert.rejects(play(DOT), /TypeError: The argument 'effect' .*{ effect: json }/);
  await assert.rejects(play("smoke", { at: [1, 2] }), /TypeError: The option 'at'/);
  await assert.rejects(play("smoke", { scale: 0 }), /TypeError: The option 'scale' is 0/);
  await assert.rejects(play("smoke", { size: 2 }), /TypeError: .*'size'; expected one of at/);
  await assert.rejects(play("smoke", { settings: { rate: {} } }), /TypeError: The value of 'rate'/);
  await prefer(page, { reducedMotion: "reduce" });
  await play("smoke");
  assert.ok(!site.log.some((path) => /runtime|wasm/.test(path)));
});
