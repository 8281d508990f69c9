// Opens pages in one Chromium, each from a site of its own on the loopback address.
import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { launchChromium } from "../tools/chromium.js";
import { DIST, EFFECTS, WASM } from "../tools/paths.js";
import { type Content, Site } from "../tools/server.js";
import { installProbe } from "./probe.js";

export const SIZE = { width: 320, height: 180 };

const FOLDERS = { "/mote/": DIST, "/effects/": EFFECTS, "/wasm/": WASM };

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

export interface Visit extends Content {
  /** The page's body. Without one, the page is the site's own index.html. */
  body?: string;
  context?: BrowserContextOptions;
  /** Runs in the page before its own scripts. */
  before?: () => void;
  /** The test looks at `probe.errors` itself. Otherwise there must be none. */
  expectErrors?: boolean;
}

function filesOf(body: string): Record<string, string> {
  return {
    "/index.html": `<!doctype html><link rel="icon" href="data:,">
      <link rel="stylesheet" href="/page.css"><script type="module" src="/page.js"></script>${body}`,
    "/page.css": "html { overflow: hidden } body { margin: 0 }",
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
    await (browser ??= launchChromium())
  ).newContext({
    viewport: SIZE,
    colorScheme: "dark",
    ...plan.context,
  });
  const page = await context.newPage();
  t.after(async () => {
    const errors = await page.evaluate(() => probe.errors).catch(String);
    await context.close();
    site.close();
    assert.deepEqual(plan.expectErrors ? [] : errors, []);
  });
  await page.addInitScript(installProbe);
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

/** Waits for more frames to be submitted. */
export function moving(page: Page, count = 3): Promise<void> {
  return page.evaluate(async (count) => {
    const goal = probe.submits + count;
    await probe.until(() => probe.submits >= goal);
  }, count);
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
