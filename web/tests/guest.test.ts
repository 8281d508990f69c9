// Sizes, pixel ratios, motion and lifetimes, as a page has them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { prefer } from "./media.js";
import { brightness, difference, forEachPixel, redSpot, screenshot } from "./picture.js";
import {
  assertCollected,
  moving,
  parameter,
  setAttribute,
  settled,
  shown,
  SIZE,
  visit,
} from "./visit.js";

const RED_ON_BLACK = 'palette="red" dark-background="black" glow="0" bloom="0"';

function assertNear(got: number, expected: number, tolerance: number): void {
  assert.ok(
    Math.abs(got - expected) <= tolerance,
    `${got} is not within ${tolerance} of ${expected}`,
  );
}

function assertEvenlySpread(picture: PNG): void {
  const cells = new Array<number>(9).fill(0);
  forEachPixel(picture, ([red], x, y) => {
    const cell = 3 * Math.floor((3 * y) / picture.height) + Math.floor((3 * x) / picture.width);
    cells[cell]! += red > 2 ? red : 0;
  });
  const mean = cells.reduce((sum, red) => sum + red) / cells.length;
  assert.ok(mean > 10_000);
  cells.forEach((red) => assertNear(red / mean, 1, 0.35));
}

test("particles spread evenly again after extreme resizes", async (t) => {
  const body = `<mote-scene ${RED_ON_BLACK} count="900" max-distance="0"></mote-scene>`;
  const { page } = await visit(t, { body });
  await page.evaluate(() => probe.until(() => probe.replies > 0));
  await setAttribute(page, "paused", "");
  await page.setViewportSize({ width: 1920, height: 1080 });
  for (const [width, height] of [
    [300, 1080],
    [0, 0],
    [1920, 1080],
  ] as const) {
    await setAttribute(page, "style", `width: ${width}px; height: ${height}px`);
    await settled(page);
    if (width > 0) {
      assertEvenlySpread(
        PNG.sync.read(await page.screenshot({ clip: { x: 0, y: 0, width, height } })),
      );
    }
  }
});

// Keeps the pointer and its radius, from the mote_backdrop_input that goes to the worker.
function watchInputs(): void {
  window.Worker = class extends Worker {
    override postMessage(message: { buffer: ArrayBuffer }, transfer?: unknown): void {
      document.title = new Float32Array(message.buffer, 32, 3).join();
      super.postMessage(message, transfer as Transferable[]);
    }
  };
}

test("dots, links and the pointer keep their logical size at any pixel ratio", async (t) => {
  const body = `<mote-scene ${RED_ON_BLACK} count="12" dot-size="12" line-width="3" paused>`;
  let first: ReturnType<typeof redSpot> | undefined;
  for (const ratio of [1, 1.5, 2, 3]) {
    const context = { deviceScaleFactor: ratio };
    const { page } = await visit(t, { body, context, before: watchInputs });
    await shown(page);
    const spot = redSpot(await screenshot(page, `ratio-${ratio}`));
    first ??= spot;
    assertNear(spot.area / ratio ** 2 / first.area, 1, 0.05);
    assertNear(spot.across / ratio, first.across, 1);
    const width = await page.locator("canvas").getAttribute("width");
    assert.equal(Number(width), SIZE.width * Math.min(ratio, 2));

    await page.mouse.move(100, 60);
    await setAttribute(page, "paused", null);
    await page.evaluate(() => probe.until(() => document.title === "100,60,200"));
    await setAttribute(page, "paused", "");
  }
});

test("a dot is round in the very first frame after a turn", async (t) => {
  const { page } = await visit(t, {
    body: `<mote-scene ${RED_ON_BLACK} count="1" dot-size="30" style="width:800px; height:400px">`,
  });
  await shown(page);
  const url = await page.evaluate(async () => {
    const canvas = probe.canvas();
    probe.element().style.cssText = "width: 400px; height: 800px";
    // Observers are called in the order made, before the browser paints.
    return new Promise<string>((resolve) =>
      new ResizeObserver(() => resolve(canvas.toDataURL())).observe(canvas),
    );
  });
  const picture = PNG.sync.read(Buffer.from(url.split(",")[1]!, "base64"));
  assert.deepEqual([picture.width, picture.height], [400, 800]);
  const { area, across, down } = redSpot(picture);
  assert.ok(area > 50);
  assertNear(across / down, 1, 0.03);
});

test("a thousand rounds of create and destroy end where they began", async (t) => {
  const { page } = await visit(t, { body: "<nav>Home</nav>" });
  const holdings = () =>
    page.evaluate(() => ({
      held: probe.held.size,
      listeners: probe.listeners,
      memories: probe.memories.filter((memory) => memory.deref()).length,
    }));
  const before = await holdings();
  const started = await page.evaluate(async () => {
    for (let round = 1; round <= 1000; round++) {
      if (round % 100 === 2) {
        await probe.until(() => probe.held.size === 0); // or it would borrow the last one's device
      }
      const element = document.createElement("mote-scene");
      const { replies, memories, devices } = probe;
      const [memoryCount, deviceCount] = [memories.length, devices.length];
      element.setAttribute("glass", "nav");
      document.body.append(element);
      if (round % 500 === 0) {
        await probe.until(() => probe.replies > replies);
      } else if (round % 200 === 1) {
        await probe.until(() => memories.length > memoryCount);
      } else if (round % 100 === 2) {
        await probe.until(() => devices.length > deviceCount);
      } else if (round % 10 === 3) {
        await new Promise((resolve) => setTimeout(resolve));
      } else if (round % 2 === 0) {
        await Promise.resolve();
      }
      element.remove();
    }
    await probe.until(() => probe.held.size === 0 && probe.compiling === 0);
    return probe.memories.length;
  });
  assert.ok(started >= 7);
  await settled(page);
  await assertCollected(page, holdings, before);
  assert.deepEqual(page.workers(), []);
});

test("reduced motion shows one still frame, and the page can override it live", async (t) => {
  const context = { reducedMotion: "reduce" } as const;
  const { page, site } = await visit(t, { body: `<mote-scene ${RED_ON_BLACK}>`, context });
  await shown(page);
  await settled(page);
  const still = await screenshot(page);
  assertEvenlySpread(still);
  assert.equal(await page.evaluate(() => probe.submits), 1);
  assert.ok(!site.log.includes("/mote/worker.js"));

  await setAttribute(page, "motion", "full");
  await page.evaluate(() => probe.until(() => probe.replies > 4));
  await setAttribute(page, "motion", null);
  await settled(page);
  assert.ok(difference(await screenshot(page), still) > 0.5);

  await prefer(page, { reducedMotion: "no-preference" });
  await moving(page);
  await setAttribute(page, "motion", "reduced");
  await settled(page);
});

test("under reduced motion a one-shot effect draws nothing, and a lasting one a still", async (t) => {
  const effect = (more: object) =>
    JSON.stringify({
      mote: 1,
      simulation: "cpu",
      emitters: [{ rate: 0, bursts: [[0, 300, 0, 1]], life: 50, speed: 0.1, size: 0.5, ...more }],
    });
  const files = {
    "/shot.json": effect({}),
    "/repeating.json": effect({ bursts: [[0, 300, 1, 0]] }),
    "/puff.json": effect({ rate: 300, prewarm: 1, duration: 1, bursts: [[0, 300, 1, 0]] }),
    "/stream.json": effect({ rate: 300, prewarm: 1, bursts: [] }),
    "/stars.json": effect({ life: 1e5 }),
  };
  const context = { reducedMotion: "reduce" } as const;
  const { page } = await visit(t, { body: '<mote-scene scene="/shot.json">', files, context });
  const light = async () => {
    await shown(page);
    await settled(page);
    return brightness(await screenshot(page));
  };
  assert.equal(await light(), 0);
  assert.equal(await parameter(page, "bursts"), "0,300,0,1");
  await setAttribute(page, "bursts", "0.5,200,0.1,3");
  await setAttribute(page, "seed", "2");
  assert.equal(await light(), 0);

  await setAttribute(page, "bursts", null);
  await prefer(page, { reducedMotion: "no-preference" });
  await moving(page, 6);
  assert.ok(brightness(await screenshot(page)) > 0.1);
  await setAttribute(page, "motion", "reduced");
  assert.equal(await light(), 0);

  await setAttribute(page, "scene", "/puff.json");
  assert.equal(await light(), 0);
  for (const scene of ["/repeating.json", "/stars.json", "/stream.json"]) {
    await setAttribute(page, "scene", scene);
    assert.ok((await light()) > 0.1, scene);
  }
});

test("the page's animation frames go on after a playing element is removed", async (t) => {
  const { page } = await visit(t, { body: "" });
  for (const scene of ["backdrop", "galaxy", "backdrop"]) {
    await page.evaluate((scene) => {
      document.body.append(document.createElement("mote-scene"));
      Object.assign(probe.element(), { scene, count: 2000 });
    }, scene);
    await shown(page);
    await moving(page);
    await page.evaluate(async () => {
      probe.element().remove();
      await probe.until(() => probe.held.size === 0);
      let hasRun = false;
      void probe.frames(10).then(() => (hasRun = true));
      await probe.until(() => hasRun);
    });
  }
});

test("nothing is submitted while paused, hidden or scrolled out of view", async (t) => {
  const { page } = await visit(t, {
    body: '<mote-scene inline></mote-scene><p style="height:900px">',
  });
  const hidePage = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  const switches = [
    (off: boolean) => setAttribute(page, "paused", off ? "" : null),
    (off: boolean) => setAttribute(page, "hidden", off ? "" : null),
    (off: boolean) => page.evaluate((top) => scrollTo(0, top), off ? 500 : 0),
    hidePage,
  ];
  await shown(page);
  for (const turn of switches) {
    await turn(true);
    await settled(page);
    const work = () => page.evaluate(() => probe.submits + probe.posts.length);
    const before = await work();
    await page.mouse.click(50, 50);
    await page.evaluate(() => probe.frames(10));
    assert.equal(await work(), before);
    await turn(false);
    await moving(page);
  }
});
