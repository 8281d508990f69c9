// Times Mote against JavaScript libraries in one Chromium. Usage: make bench-web
import { build } from "esbuild";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { printHeading, printRatio } from "../../bench/peers/timing.js";
import { launchChromium } from "../tools/browsers.js";
import { DIST, ROOT, WASM, WEB } from "../tools/paths.js";
import { ISOLATION, Site } from "../tools/server.js";
import type * as Ours from "./page.js";

declare const ours: typeof Ours;
declare const peers: {
  timePeer(name: string, count: number): number;
  showLinkedParticles(count: number): Promise<void>;
  showSprites: typeof Ours.showSprites;
};

const LINKED = 2000;
const SPRITES = 10_000;
const FRAMES = 60;
const WASM_CASES = [
  ["delaunay", "delaunator"],
  ["emitter-cpu", "three.quarks"],
] as const;

async function bundle(entry: string, globalName: string): Promise<Uint8Array> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    globalName,
    logLevel: "error",
  });
  return outputFiles[0]!.contents;
}

/** The main thread's own processor time in scripts, which a busy software GPU does not add to. */
async function scriptTimeOfFrame(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const readAfterFrames = async () => {
    const frames = await page.evaluate((count) => ours.awaitFrames(count), FRAMES);
    const { metrics } = await session.send("Performance.getMetrics");
    return { frames, seconds: metrics.find(({ name }) => name === "ScriptDuration")!.value };
  };
  const [first, last] = [await readAfterFrames(), await readAfterFrames()];
  return (1000 * (last.seconds - first.seconds)) / (last.frames - first.frames);
}

const site = await Site.open({
  folders: { "/mote/": DIST, "/wasm/": WASM },
  files: {
    "/index.html": `<!doctype html><script src="ours.js"></script><script src="peers.js"></script>
      <script type="module" src="mote/index.js"></script><body>`,
    "/ours.js": await bundle(join(WEB, "bench/page.ts"), "ours"),
    "/peers.js": await bundle(join(ROOT, "bench/peers/page.ts"), "peers"),
  },
  headers: ISOLATION, // for a finer clock
});
const browser = await launchChromium();

async function inNewPage(measure: (page: Page) => Promise<number>): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(site.url);
  return measure(page).finally(() => page.close());
}

try {
  printHeading();
  for (const [name, library] of WASM_CASES) {
    const job = [name, 100_000] as const;
    printRatio(
      job.join(":"),
      library,
      await inNewPage((page) => page.evaluate((job) => ours.timeWasm(...job), job)),
      await inNewPage((page) => page.evaluate((job) => peers.timePeer(...job), job)),
    );
  }
  const peerTime = await inNewPage(async (page) => {
    await page.evaluate(() => ours.countAnimationFrames());
    await page.evaluate((count) => peers.showLinkedParticles(count), LINKED);
    return scriptTimeOfFrame(page);
  });
  const ourTime = await inNewPage(async (page) => {
    await page.evaluate((count) => ours.showBackdrop(count), LINKED);
    return scriptTimeOfFrame(page);
  });
  printRatio(`main-thread:${LINKED}`, "tsParticles", ourTime, peerTime);
  const spriteTime = (isOurs: boolean) =>
    inNewPage(async (page) => {
      await page.evaluate(
        ([isOurs, count]) => (isOurs ? ours : peers).showSprites(count, ours.countFrame),
        [isOurs, SPRITES] as const,
      );
      return scriptTimeOfFrame(page);
    });
  printRatio(`sprites:${SPRITES}`, "pixi.js", await spriteTime(true), await spriteTime(false));
} finally {
  await browser.close();
  site.close();
}
