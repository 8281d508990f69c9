// Opens pages in one browser, each from a site of its own on the loopback address.
import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import { isDeepStrictEqual } from "node:util";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { IS_FIREFOX, launchChromium, launchFirefox } from "../tools/browsers.js";
import { DIST, EFFECTS, WASM } from "../tools/paths.js";
import { type Content, Site } from "../tools/server.js";
import { installMedia, type Media } from "./media.js";
import { difference, screenshot } from "./picture.js";
import { installProbe } from "./probe.js";

export const SIZE = { width: 320, height: 180 };

/** The one that the manual gives. */
export const STRICT_POLICY = {
  "Content-Security-Policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:",
};

const MOST_MS = Number(process.env.MOST_MS ?? 300_000);

const FOLDERS = { "/mote/": DIST, "/effects/": EFFECTS, "/wasm/": WASM };

const browsers = new Map<boolean, Promise<Browser>>();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

function browserFor({ before }: Visit): Promise<Browser> {
  const needsDisplay = IS_FIREFOX && before === removeWebGpu;
  if (!browsers.has(needsDisplay)) {
    browsers.set(needsDisplay, IS_FIREFOX ? launchFirefox(needsDisplay) : launchChromium());
  }
  return browsers.get(needsDisplay)!;
}

export interface Visit extends Content {
  /** The page's body. Without one, the page is the site's own index.html. */
  body?: string;
  context?: BrowserContextOptions & Media;
  /** Runs in the page before its own scripts. */
  before?: () => void;
  /** The test looks at `probe.errors` itself. Otherwise there must be none. */
  expectErrors?: boolean;
}

export const removeWebGpu = () => void Reflect.deleteProperty(Navigator.prototype, "gpu");

/** For tests that run with WebGPU, and again without. */
export const BACKENDS = { webgpu: undefined, webgl: removeWebGpu };

function filesOf(body: string): Record<string, string> {
  return {
    "/index.html": `<!doctype html><link rel="icon" href="data:,">
      <link rel="stylesheet" href="/page.css"><script type="module" src="/page.js"></script>${body}`,
    "/page.css": "html { overflow: hidden; background: black } body { margin: 0 }",
    "/page.js": 'import * as mote from "/mote/index.js"; window.mote = mote;',
  };
}

export async function visit(t: TestContext, plan: Visit): Promise<{ page: Page; site: Site }> {
  const site = await Site.open({
    folders: plan.folders ?? FOLDERS,
    files: { ...(plan.body === undefined ? {} : filesOf(plan.body)), ...plan.files },
    headers: plan.headers,
  });
  const context = await (
    await browserFor(plan)
  ).newContext({
    viewport: SIZE,
    colorScheme: "dark",
    ...plan.context,
  });
  const page = await context.newPage();
  // A page whose frames have stopped would leave its test waiting for ever.
  const watchdog = setTimeout(() => void context.close(), MOST_MS);
  t.after(async () => {
    clearTimeout(watchdog);
    const errors = await page.evaluate(() => probe.errors).catch(String);
    await context.close();
    site.close();
    assert.deepEqual(plan.expectErrors ? [] : errors, []);
  });
  await page.addInitScript(installProbe);
  if (IS_FIREFOX) {
    const { colorScheme = "dark", reducedMotion } = plan.context ?? {};
    await page.addInitScript(installMedia, { colorScheme, reducedMotion });
  }
  if (plan.before) {
    await page.addInitScript(plan.before);
  }
  await page.goto(site.url);
  return { page, site };
}

/** Waits for the page's first element to show its scene. */
export async function shown(page: Page): Promise<void> {
  const errors = await page.evaluate(async () => {
    await probe.until(() => probe.element()?.player);
    return (await probe.element().player!.ready) ? [] : ["not shown", ...probe.errors];
  });
  assert.deepEqual(errors, []);
}

/** Waits until nothing has been submitted for a few frames. It fails if that never comes. */
export function settled(page: Page): Promise<void> {
  return page.evaluate(async () => {
    for (let tries = 0; tries < 40; tries++) {
      const before = probe.submits + probe.animationFrames;
      await probe.devices.at(-1)?.queue.onSubmittedWorkDone();
      await probe.frames(4);
      if (probe.submits + probe.animationFrames === before && probe.compiling === 0) {
        return;
      }
    }
    throw new Error("The page goes on drawing.");
  });
}

/** Nothing is drawn, and no frame or timer is asked for. */
export async function assertAsleep(page: Page): Promise<void> {
  await settled(page);
  const work = await page.evaluate(async () => {
    const count = () => probe.animationFrames + probe.timers + probe.submits + probe.draws;
    const before = count();
    await probe.frames(20);
    return count() - before;
  });
  assert.equal(work, 0);
}

/** Waits for more frames to be submitted. */
export function moving(page: Page, count = 3): Promise<void> {
  return page.evaluate(async (count) => {
    const goal = probe.submits + probe.draws + count;
    await probe.until(() => probe.submits + probe.draws >= goal);
  }, count);
}

/** Collects garbage until the measure is as expected. One collection does not always find it all. */
export async function assertCollected<Measure>(
  page: Page,
  measure: () => Promise<Measure>,
  expected: Measure,
): Promise<void> {
  for (let tries = 0; tries < 30 && !isDeepStrictEqual(await measure(), expected); tries++) {
    await page.waitForTimeout(20 * tries);
    await page.requestGC();
  }
  assert.deepEqual(await measure(), expected);
}

export function setAttribute(page: Page, name: string, value: string | null): Promise<void> {
  return page.evaluate(
    ([name, value]) =>
      value === null
        ? probe.element().removeAttribute(name)
        : probe.element().setAttribute(name, value),
    [name, value] as const,
  );
}

export function parameter(page: Page, name: string): Promise<string | undefined> {
  return page.evaluate((name) => probe.element().player!.get(name), name);
}

/** Waits until the backdrop's particles have moved, and then pauses it. */
export async function drifting(page: Page): Promise<void> {
  await shown(page);
  const start = await screenshot(page);
  for (let tries = 0; difference(await screenshot(page), start) < 3; tries++) {
    assert.ok(tries < 100, "The picture stands still.");
    await moving(page);
  }
  await setAttribute(page, "paused", "");
}
