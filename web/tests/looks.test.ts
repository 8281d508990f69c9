// The modules of `mote-scene/looks`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Look, MountOptions } from "mote-scene";
import type { Page } from "playwright-core";
import type { PNG } from "pngjs";
import { findLooks } from "../tools/looks.js";
import { ROOT } from "../tools/paths.js";
import { assertColor, colorAt, difference, forEachPixel, redSpot, screenshot } from "./picture.js";
import { CANVAS } from "./players.js";
import { parameter, shown, SIZE, STRICT_POLICY, visit } from "./visit.js";

const ON_THE_CPU = { simulation: "cpu", palette: "red" };

/** Mounts a look by its name, over the page's blue. */
async function showLook(page: Page, name: string, options: MountOptions): Promise<PNG> {
  const isReady = await page.evaluate(
    async ([name, json]) => {
      const options = JSON.parse(json) as MountOptions;
      await import(`/mote/looks/${name}.js`);
      document.documentElement.style.background = "#00f";
      const holder = window as { player?: typeof player };
      holder.player?.destroy();
      holder.player = mote.mount(document.querySelector("canvas")!, name, options);
      return player.ready;
    },
    [name, JSON.stringify(options)] as const,
  );
  assert.ok(isReady);
  return screenshot(page, `look-${name}`);
}

async function seek(page: Page, time: number): Promise<PNG> {
  await page.evaluate((time) => player.seek(time), time);
  return screenshot(page);
}

/** Plays for that long on the scene's clock, however slow the frames are. */
async function playFor(page: Page, seconds: number): Promise<PNG> {
  await page.evaluate(async (seconds) => {
    const end = player.time + seconds;
    player.resume();
    await probe.until(() => player.time >= end);
    player.pause();
  }, seconds);
  return screenshot(page);
}

function redWithin(picture: PNG, isInside: (x: number, y: number) => boolean): number {
  let sum = 0;
  forEachPixel(picture, ([red], x, y) => (sum += isInside(x, y) ? red / 255 : 0));
  return sum;
}

/** The part of the picture where the page shows. */
function clearPart(picture: PNG): number {
  let count = 0;
  forEachPixel(picture, ([red, green, blue]) => (count += +(red + green < 3 && blue > 252)));
  return count / (picture.width * picture.height);
}

// A software driver takes seconds over each pipeline. A scene asks for its own only once it has
// been made, with all its files, and other tests draw these effects.
function neverCompile(): void {
  const stall = () => {
    document.title = "Compiling";
    return new Promise<never>(() => {});
  };
  Object.assign(GPUDevice.prototype, {
    createRenderPipelineAsync: stall,
    createComputePipelineAsync: stall,
  });
}

test("every look loads from its one module, and asks for no file", async (t) => {
  const { page, site } = await visit(t, {
    body: "<canvas></canvas>",
    headers: STRICT_POLICY,
    before: neverCompile,
  });
  const names = findLooks().map(({ name }) => name);
  assert.ok(names.length >= 38);
  const failures = await page.evaluate(async (names) => {
    const failures: string[] = [];
    for (const name of names) {
      const { default: look } = (await import(`/mote/looks/${name}.js`)) as { default: Look };
      const { emitters, layers } = look.effect as Record<string, unknown>;
      const settings = {
        palette: "teal, gold",
        ...(emitters || layers ? { simulation: "cpu" } : {}),
      };
      document.title = "";
      const player = mote.mount(document.querySelector("canvas")!, look, { settings });
      player.addEventListener("error", ({ message }) => failures.push(`${name}: ${message}`));
      await probe.until(() => document.title || player.state === "fallback");
      player.destroy();
    }
    return failures;
  }, names);
  assert.deepEqual(failures, []);
  assert.deepEqual(
    site.log.filter((path) => !/\.(js|html|css)$/.test(path)),
    [],
  );
});

test("the manual's first snippet runs", async (t) => {
  const [, snippet] = /```html\n([^`]*)/.exec(readFileSync(join(ROOT, "docs/looks.md"), "utf8"))!;
  const imports = { "mote-scene/looks/snow": "/mote/looks/snow.js" };
  const html = `<script type="importmap">${JSON.stringify({ imports })}</script>${snippet}`;
  const { page } = await visit(t, {
    files: { "/index.html": html.replace("wind=", 'paused simulation="cpu" wind=') },
  });
  await shown(page);
  assert.equal(await parameter(page, "wind"), "60");
});

test("the looks for a page do what they say", async (t) => {
  const { page, site } = await visit(t, { body: CANVAS });
  const [middleX, middleY] = [SIZE.width / 2, SIZE.height / 2];

  await t.test("dots link to the pointer, a click adds some, and the module is small", async () => {
    const settings = { count: 0, palette: "red", pointer_force: 0, speed: 0, click_speed: 0 };
    assert.equal(clearPart(await showLook(page, "dots", { settings })), 1);
    await page.mouse.click(60, 90);
    await playFor(page, 0.4);
    await page.mouse.move(160, 90);
    const picture = await playFor(page, 0.4);
    assert.ok(colorAt(picture, 60, 90)[0] > 150);
    assert.ok(redWithin(picture, (x) => x === 110) > 0.3);
    assert.ok(clearPart(picture) > 0.95);
    assert.ok(!site.log.some((path) => path.includes("library")));
  });

  await t.test("a trail follows the pointer, and is gone once that rests", async () => {
    await showLook(page, "trail", {
      settings: { ...ON_THE_CPU, rate: 600, linger: 1, glitter: 0 },
    });
    await page.mouse.move(161, 90);
    await playFor(page, 0.1);
    await page.mouse.move(260, 90);
    const tail = redSpot(await playFor(page, 0.1));
    assert.ok(tail.area > 200 && tail.x > 160 && tail.x < 260 && Math.abs(tail.y - 90) < 2);
    assert.ok(tail.across > 3 * tail.down);
    assert.equal(clearPart(await playFor(page, 1.3)), 1);
  });

  await t.test("a headline fits, scatters from the pointer, and comes home", async () => {
    await page.mouse.move(0, 0);
    const settings = { ...ON_THE_CPU, text: "MMM", bursts: "0,2000,0,1" };
    const whole = await showLook(page, "headline", { settings, paused: true, time: 2 });
    const isInMargin = (x: number, margin: number) => Math.abs(x - middleX) > middleX - margin;
    assert.ok(redWithin(whole, (x) => isInMargin(x, 10)) < 1);
    assert.ok(redWithin(whole, (x) => isInMargin(x, 24)) > 20);
    const isNear = (x: number, y: number) => Math.hypot(x - middleX, y - middleY) < 14;
    await page.mouse.move(middleX, middleY);
    assert.ok(redWithin(await playFor(page, 1), isNear) < 0.3 * redWithin(whole, isNear));
    await page.mouse.move(0, 0);
    assert.ok(redWithin(await playFor(page, 1.5), isNear) > 0.7 * redWithin(whole, isNear));
  });

  await t.test("snow falls, and the page shows between its flakes", async () => {
    const settings = { ...ON_THE_CPU, wind: 0, fall: 300, "snow.pointer_radius": 0 };
    const first = await showLook(page, "snow", { settings, paused: true });
    assert.ok(clearPart(first) > 0.9 && redSpot(first).area > 50);
    const later = await seek(page, 0.04);
    const overlap = (drop: number) => {
      let sum = 0;
      forEachPixel(
        first,
        ([red], x, y) =>
          (sum += red * colorAt(later, x, (y + drop + SIZE.height) % SIZE.height)[0]),
      );
      return sum;
    };
    assert.ok(overlap(4) > 2 * overlap(-4));
  });

  await t.test("stars twinkle where they are", async () => {
    const settings = { ...ON_THE_CPU, drift: 0, "meteors.rate": 0, "rays.look_opacity": 0 };
    const first = await showLook(page, "stars", { settings, paused: true });
    assert.ok(clearPart(first) > 0.9 && redSpot(first).area > 20);
    const later = await seek(page, 1);
    assert.equal(
      redWithin(later, (x, y) => colorAt(first, x, y)[0] === 0 && colorAt(later, x, y)[0] > 8),
      0,
    );
    assert.ok(difference(first, later) > 0.01);
  });

  await t.test("a gradient blends its colours smoothly, and moves", async () => {
    const settings = { palette: "red, lime, red, lime", grain: 0 };
    const first = await showLook(page, "gradient", { settings, paused: true });
    let [reddest, greenest] = [colorAt(first, 0, 0), colorAt(first, 0, 0)];
    forEachPixel(first, (color) => {
      reddest = color[1] < reddest[1] ? color : reddest;
      greenest = color[0] < greenest[0] ? color : greenest;
    });
    assert.ok(reddest[0] > 240 && reddest[1] < 50 && greenest[1] > 240 && greenest[0] < 70);
    assert.ok(difference(first, first, 1) < 3 && difference(first, await seek(page, 10)) > 10);
    await page.evaluate(() => player.set("palette", "#336699, #336699"));
    assertColor(colorAt(await seek(page, 11), 9, 9), [0x33, 0x66, 0x99]);
  });
});
