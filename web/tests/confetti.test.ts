import type { confetti as fire } from "mote-scene/confetti";
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { DOWNLOADS } from "../tools/sizes.js";
import { installClock } from "./clock.js";
import { prefer } from "./media.js";
import { brightness, forEachPixel, redSpot, screenshot } from "./picture.js";
import { assertAsleep, BACKENDS, moving, STRICT_POLICY, visit } from "./visit.js";

declare const confetti: typeof fire;
declare const offscreen: OffscreenCanvas;

const FILES = {
  "/page.js": 'import { confetti } from "/mote/confetti.js"; window.confetti = confetti;',
};

const BODY = `<style>:root { --brand: red } ::backdrop { background: transparent }
  dialog, button { all: unset; position: fixed; left: 40px; top: 80px; width: 20px; height: 20px }
  dialog:not([open]) { display: none }</style><button></button><dialog style="background: black"></dialog>`;

const advance = (page: Page, seconds: number) =>
  page.evaluate((seconds) => clock.advance(seconds), seconds);

/** Once its first frame is drawn. The title says when it has ended. */
async function fired(page: Page, options: object): Promise<void> {
  await page.evaluate(async (options) => {
    confetti.clear();
    await probe.until(() => !document.querySelector("mote-overlay"));
    document.title = "flying";
    const from = document.querySelector("button")!;
    const still = { from, speed: 0, gravity: 0, colors: ["var(--brand)"], seed: 1 };
    void confetti({ ...still, ...options }).then(() => (document.title = "landed"));
    await probe.until(() => document.querySelector("mote-overlay"));
  }, options);
  await moving(page, 1);
}

for (const [backend, before] of Object.entries(BACKENDS)) {
  test(`confetti on ${backend} draws in a worker, under a strict policy too`, async (t) => {
    const plan = { body: "", files: FILES, headers: STRICT_POLICY, before, expectErrors: true };
    const { page, site } = await visit(t, plan);
    await page.evaluate(() => {
      const from = { x: 50, y: 90 };
      void confetti({ from, speed: 0, gravity: 0, size: 40, colors: ["red"], duration: 600 });
    });
    await page.evaluate(() => probe.until(() => document.querySelector("mote-overlay")));
    for (let tries = 0; !(redSpot(await screenshot(page)).area > 500); tries++) {
      assert.ok(tries < 100, "No confetti shows.");
    }
    await assertAsleep(page);
    await page.evaluate(async () => {
      confetti.clear();
      await confetti({ duration: 0.1 });
    });
    assert.equal(await page.evaluate(() => document.querySelector("mote-overlay")), null);
    assert.deepEqual(
      site.log.filter((path) => path.startsWith("/mote/")),
      DOWNLOADS.confetti.files.map((file) => `/mote/${file}`),
    );
    const errors = await page.evaluate(() => probe.errors);
    assert.deepEqual(
      errors.filter((error) => error !== "style-src-elem"),
      [],
    ); // a screenshot's
  });

  // On the page's thread, a test can hold its clock.
  test(`confetti on ${backend}, with no worker`, async (t) => {
    const { page } = await visit(t, { body: BODY, files: FILES, before });
    await page.evaluate(installClock);
    await page.evaluate(() => {
      Reflect.deleteProperty(window, "Worker");
      const transfer = Reflect.get(HTMLCanvasElement.prototype, "transferControlToOffscreen");
      HTMLCanvasElement.prototype.transferControlToOffscreen = function () {
        return Object.assign(window, { offscreen: transfer.call(this) }).offscreen;
      };
    });

    await t.test("starts at an element, over a dialog, and takes no click", async () => {
      await page.evaluate(() => document.querySelector("dialog")!.showModal());
      await fired(page, { count: 60, size: 4 });
      const spot = redSpot(await screenshot(page));
      assert.ok(Math.abs(spot.x - 50) < 2 && Math.abs(spot.y - 90) < 2 && spot.area > 100);
      assert.equal(await page.evaluate(() => document.elementFromPoint(50, 90)!.tagName), "DIALOG");
      await page.evaluate(() => document.querySelector("dialog")!.close());
      assert.equal(await page.evaluate(() => probe.devices.length), backend === "webgpu" ? 1 : 0);
    });

    await t.test("flies as far as drag lets it, and then falls at its own pace", async () => {
      await fired(page, {
        count: 80,
        size: 3,
        angle: 0,
        spread: 0,
        speed: 800,
        gravity: 300,
        duration: 4,
      });
      await advance(page, 0.4);
      // Speeds are even from a quarter to all. With a drag of k, each goes v (1 - exp(-k t)) / k.
      // The breeze adds about 10 pixels by now.
      const reach = (1 - Math.exp(-3.2 * 0.4)) / 3.2;
      const spot = redSpot(await screenshot(page));
      assert.ok(Math.abs(spot.x - (50 + 500 * reach)) < 20, `x is ${spot.x}`);
      assert.ok(Math.abs(spot.y - (90 + 300 * (0.4 - reach))) < 15, `y is ${spot.y}`);
      assert.ok(
        Math.abs(spot.across - (600 * reach) / Math.sqrt(12)) < 12,
        `${spot.across} across`,
      );
    });

    await t.test("a piece flutters", async () => {
      await fired(page, { count: 1, size: 50, shapes: ["circle"], from: { x: 160, y: 90 } });
      const areas: number[] = [];
      for (let count = 0; count < 5; count++) {
        areas.push(redSpot(await screenshot(page)).area);
        await advance(page, 0.075);
      }
      // Face on, its radius is 0.43 of its size, which varies from 0.75 to 1.15 times.
      assert.ok(
        Math.max(...areas) > 0.8 * Math.PI * 16 ** 2 && Math.max(...areas) < Math.PI * 25 ** 2,
      );
      assert.ok(Math.min(...areas) < 0.55 * Math.max(...areas), areas.join());
    });

    await t.test("shapes take each colour, and characters keep their own", async () => {
      await fired(page, {
        count: 40,
        speed: 400,
        spread: 360,
        colors: ["lime", "#00f"],
        shapes: ["star"],
        emoji: "█",
        from: { x: 160, y: 90 },
      });
      await advance(page, 0.3);
      const seen = new Set<string>();
      forEachPixel(await screenshot(page, `confetti-${backend}`), (color) =>
        seen.add(
          color
            .map((channel) => (channel > 200 ? 2 : channel === 136 ? 1 : channel && NaN))
            .join(""),
        ),
      );
      assert.ok(["020", "002", "111"].every((color) => seen.has(color)) && !seen.has("200"));
    });

    await t.test("it resolves at the end, and then sleeps", async () => {
      await fired(page, { duration: 0.3 });
      await advance(page, 0.15);
      assert.equal(await page.title(), "flying");
      await advance(page, 0.2);
      assert.equal(await page.title(), "landed");
      assert.equal(brightness(await screenshot(page)), 0);
      await assertAsleep(page);
    });

    await t.test("a lost device ends its bursts, and the next has a new one", async () => {
      await fired(page, {});
      await page.evaluate(async () => {
        offscreen.getContext("webgl2")?.getExtension("WEBGL_lose_context")!.loseContext();
        if (probe.devices.length > 0) {
          confetti.clear();
          await probe.loseDevice();
          await probe.devices[0]!.lost;
        }
        await probe.until(() => document.title === "landed");
      });
      await fired(page, {});
      assert.ok(redSpot(await screenshot(page)).area > 100);
    });
  });
}

test("confetti names a wrong option, and spares those who prefer reduced motion", async (t) => {
  const { page, site } = await visit(t, { body: "", files: FILES });
  const cases: [options: unknown, expected: RegExp][] = [
    [5, /'options' is 5; expected an object/],
    [{ colours: [] }, /is 'colours'; expected one of .*colors/],
    [{ count: "9" }, /'count' is '9'; expected a number from 0 to 100000/],
    [{ speed: NaN }, /'speed' is NaN/],
    [{ from: null }, /'from' is null; expected an element/],
    [{ from: { x: 1 } }, /'from' is \[object Object]/],
    [{ colors: "red" }, /'colors' is 'red'; expected an array/],
    [{ colors: ["red", "rouge"] }, /'colors\[1]' is 'rouge'; expected a CSS colour/],
    [{ colors: [] }, /'colors.length' is 0/],
    [{ shapes: ["cube"] }, /'shapes\[0]' is 'cube'; expected one of square/],
    [{ emoji: 7 }, /'emoji' is 7/],
  ];
  for (const [options, expected] of cases) {
    const message = await page.evaluate((options) => {
      try {
        return void confetti(options as never);
      } catch (error) {
        return error instanceof TypeError && error.message;
      }
    }, options);
    assert.match(String(message), expected);
  }
  await prefer(page, { reducedMotion: "reduce" });
  await page.evaluate(() => confetti());
  assert.ok(!site.log.some((path) => path.includes("wasm")));
});
