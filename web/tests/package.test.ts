// The packed archive, in a project outside the checkout.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import type { Page } from "playwright-core";
import { createServer } from "vite";
import { BROWSER } from "../tools/browsers.js";
import { EFFECTS, WEB } from "../tools/paths.js";
import { BUNDLERS } from "./bundlers.js";
import { once, SHARED } from "./once.js";
import { difference, screenshot } from "./picture.js";
import {
  drifting,
  moving,
  parameter,
  setAttribute,
  shown,
  removeWebGpu,
  STRICT_POLICY,
  visit,
} from "./visit.js";

const TYPE_CHECK = {
  compilerOptions: {
    strict: true,
    noEmit: true,
    target: "ES2022",
    module: "Preserve",
    jsx: "react-jsx",
    types: [],
  },
  files: ["react.tsx", "overlay.ts", "live.ts", "typed.ts", "typed-gpu.ts", "effects.ts"],
  include: ["gpu"],
  exclude: ["gpu/three.ts"], // three.js's own types take long to check
};

/** Each of the example effects, written out, is an EffectFile. */
function typedEffects(): string {
  const files = readdirSync(EFFECTS).filter((name) => name.endsWith(".json"));
  return `import type { EffectFile } from "mote-scene";
    import schema from "mote-scene/effect.schema.json";
    import snow from "mote-scene/looks/snow";
    export const looks: import("mote-scene").Look[] = [snow];
    export const title: string = schema.title;
    export const all: EffectFile[] = [${files.map((name) => readFileSync(join(EFFECTS, name))).join()}];`;
}

const IN_NODE = `import { createRenderer, createWorld } from "mote-scene/gpu";
import { loadGeometry } from "mote-scene/geometry";
const world = await createWorld();
world.play(await world.load({ mote: 1, emitters: [{ rate: 0, bursts: [[0, 7, 0, 0]] }] }));
console.log(
  await createRenderer().catch(({ code }) => code),
  world.step(0.1).counts.alive,
  (await loadGeometry()).triangulate([0, 0, 1, 0, 0, 1]).triangles.length,
);`;

async function run(cwd: string, program: string, ...words: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(program, words, { cwd }).catch((error) => {
    throw new Error(`${String(error)}\n${(error as { stdout: string }).stdout}`);
  });
  return stdout.trim();
}

async function makeProject(folder: string): Promise<void> {
  cpSync(join(WEB, "examples"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(TYPE_CHECK));
  cpSync(join(WEB, "tests/typed.ts"), join(folder, "typed.ts"));
  writeFileSync(join(folder, "effects.ts"), typedEffects());
  cpSync(join(WEB, "tests/typed-gpu.ts"), join(folder, "typed-gpu.ts"));
  writeFileSync(join(folder, "main.js"), 'import "mote-scene"; import "mote-scene/looks/dots";');
  const archive = await run(folder, "npm", "pack", WEB, "--loglevel=notice");
  await run(folder, "npm", "install", "--offline", "--no-audit", `./${archive}`);
  // The frameworks are those that are installed already.
  for (const name of readdirSync(join(WEB, "node_modules")).filter((name) => name[0] !== ".")) {
    symlinkSync(join(WEB, "node_modules", name), join(folder, "node_modules", name));
  }
}

async function speedUp(page: Page, url: string): Promise<string | undefined> {
  await page.goto(url);
  await shown(page);
  await page.click("button");
  return parameter(page, "speed");
}

async function celebrate(page: Page, url: string): Promise<void> {
  await page.goto(`${url}/celebrate.html`);
  const plain = await screenshot(page);
  await page.click("button");
  for (let tries = 0; difference(await screenshot(page), plain) < 1; tries++) {
    assert.ok(tries < 300, "No confetti shows.");
  }
}

test("the packed archive works in a project", async (t) => {
  const folder = join(SHARED, "project");
  await once("project", () => makeProject(folder));

  await t.test("it does nothing on a server, and has types", async () => {
    const script = 'console.log(Object.keys(await import("mote-scene")).join())';
    const names = await run(folder, "node", "--input-type=module", "--eval", script);
    assert.equal(names, "MoteSceneElement,defineLook,mount");
    assert.equal(
      await run(folder, "node", "--input-type=module", "--eval", IN_NODE),
      "unsupported 7 3",
    );
    await once("tsc", () => run(folder, "tsc"));
  });

  await t.test("built by Vite, from plain HTML, Svelte and React", async (t) => {
    await once("vite build", () => run(folder, "vite", "build"));
    const { page, site } = await visit(t, { folders: { "/": join(folder, "dist") } });
    await page.evaluate(() => probe.until(() => probe.replies > 0));
    assert.ok(!site.log.some((path) => path.includes("library")));
    assert.equal(await speedUp(page, `${site.url}/svelte.html`), "17");
    assert.equal(await speedUp(page, `${site.url}/react.html`), "2");
    assert.equal(await page.title(), "Playing");
    await setAttribute(page, "speed", "-1");
    await page.evaluate(() => probe.until(() => document.title.includes("'speed'")));
    await page.goto(`${site.url}/mount.html`);
    await page.evaluate(() => probe.until(() => document.title === "30000 stars"));
    await celebrate(page, site.url);
    await page.goto(`${site.url}/live.html`);
    await page.evaluate(async () => {
      await probe.until(() => document.title === "0.0 s");
      scrollTo(0, 150);
      await probe.until(() => document.title === "1.5 s");
    });
    await page.goto(`${site.url}/shot.html`);
    await page.evaluate(() => probe.until(() => document.title === "Playing"));
    await page.click("button");
    await moving(page);
    await page.fill("input", "0.25");
    await page.evaluate(() => probe.until(() => document.title === "1.0 s"));
    await page.goto(`${site.url}/gpu.html?triangle`);
    await moving(page);
    await page.goto(`${site.url}/gpu.html?geometry`);
    await page.evaluate(() => probe.until(() => document.title === "4 triangles, 4 points"));
  });

  await t.test("built by Vite, without WebGPU", async (t) => {
    const { page, site } = await visit(t, {
      folders: { "/": join(folder, "dist") },
      before: removeWebGpu,
    });
    await page.goto(`${site.url}/hero.html`);
    await drifting(page);
    await page.goto(`${site.url}/water.html`);
    await page.evaluate(() =>
      probe.until(() => document.querySelector("mote-scene:state(running)")),
    );
    await celebrate(page, site.url);
    await page.goto(`${site.url}/overlay.html`);
    await page.click("button");
    await moving(page);
    await page.evaluate(() => probe.until(() => document.title === "All quiet"));
    await page.click("a");
    await page.evaluate(() => probe.until(() => document.querySelector("mote-overlay")));
  });

  for (const { name, build, type, copiesFiles } of BUNDLERS) {
    await t.test(`built by ${name}`, async (t) => {
      const output = join(folder, name);
      await once(name, async () => void (await build(folder, output)));
      const files = {
        "/index.html": `<!doctype html><link rel="icon" href="data:,">
          <script type="${type}" src="/main.js"></script><mote-scene speed="200"></mote-scene>`,
      };
      const content = { folders: { "/": output }, files };
      const { page, site } = await visit(t, {
        ...content,
        headers: copiesFiles ? STRICT_POLICY : {},
      });
      await page.evaluate(() => probe.until(() => probe.replies > 1));
      await setAttribute(page, "scene", "dots");
      await shown(page);
      assert.equal(await parameter(page, "mode"), "links");
      await page.evaluate(
        () => Object.assign(probe.element(), { scene: "tiles", speed: null, paused: true }).id,
      );
      await shown(page);
      assert.deepEqual(site.missing, []);
      if (!copiesFiles) {
        await drifting(
          (await visit(t, { ...content, headers: STRICT_POLICY, expectErrors: true })).page,
        );
      }
    });
  }

  await t.test("under Vite's development server", async (t) => {
    const { page } = await visit(t, { body: "" });
    const server = await createServer({
      root: folder,
      cacheDir: join(folder, "node_modules", `.vite-${BROWSER}`),
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0, watch: null },
    });
    t.after(() => server.close());
    await server.listen();
    await page.goto(server.resolvedUrls!.local[0]!);
    await page.evaluate(() => probe.until(() => probe.replies > 0));
  });
});
