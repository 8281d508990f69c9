// Times Mote against JavaScript libraries in one Chromium. Usage: make bench-web [ONLY=REGEX]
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
  showConfetti(count: number): void;
  showSprites: typeof Ours.showSprites;
};

const LINKED = 2000;
const PIECES = 2000;
const SPRITES = 10_000;
const FRAMES = 60;
const WASM_CASES = [
  ["delaunay", "delaunator"],
  ["emitter-cpu", "three.quarks"],
] as const;

const isWanted = (name: string) => new RegExp(process.env.ONLY ?? "").test(name);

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
async function scriptTimeOfFrame(page: Page, count = FRAMES): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const readAfterFrames = async () => {
    const frames = await page.evaluate((count) => ours.awaitFrames(count), count);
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

async function inNewPage(
  measure: (page: Page) => Promise<number>,
  backend = "webgpu",
): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  if (backend !== "webgpu") {
    await page.addInitScript(() => void Reflect.deleteProperty(Navigator.prototype, "gpu"));
  }
  await page.goto(site.url);
  return measure(page).finally(() => page.close());
}

try {
  printHeading();
  for (const [name, library] of WASM_CASES.filter(([name]) => isWanted(name))) {
    const job = [name, 100_000] as const;
    printRatio(
      job.join(":"),
      library,
      await inNewPage((page) => page.evaluate((job) => ours.timeWasm(...job), job)),
      await inNewPage((page) => page.evaluate((job) => peers.timePeer(...job), job)),
    );
  }
  // A software GPU takes seconds over a frame of so many links.
  const pageCases = [
    ["links", LINKED, "tsParticles", "showLinks", "showLinkedParticles", FRAMES / 6],
    ["confetti", PIECES, "confetti", "showConfetti", "showConfetti", FRAMES],
  ] as const;
  for (const [name, count, library, ourCall, peerCall, frames] of pageCases.filter(([name]) =>
    isWanted(name),
  )) {
    const peerTime = await inNewPage(async (page) => {
      await page.evaluate(() => ours.countAnimationFrames());
      await page.evaluate(([call, count]) => peers[call](count), [peerCall, count] as const);
      return scriptTimeOfFrame(page, frames);
    });
    for (const backend of ["webgpu", "webgl"]) {
      const ourTime = await inNewPage(async (page) => {
        await page.evaluate(([call, count]) => ours[call](count), [ourCall, count] as const);
        return scriptTimeOfFrame(page, frames);
      }, backend);
      printRatio(`${name}-${backend}:${count}`, library, ourTime, peerTime);
    }
  }
  const spriteTime = (isOurs: boolean) =>
    inNewPage(async (page) => {
      await page.evaluate(
        ([isOurs, count]) => (isOurs ? ours : peers).showSprites(count, ours.countFrame),
        [isOurs, SPRITES] as const,
      );
      return scriptTimeOfFrame(page);
    });
  if (isWanted("sprites")) {
    printRatio(`sprites:${SPRITES}`, "pixi.js", await spriteTime(true), await spriteTime(false));
  }
} finally {
  await browser.close();
  site.close();
}
