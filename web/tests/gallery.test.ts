import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { findLooks } from "../tools/looks.js";
import { DIST, GALLERY, ROOT } from "../tools/paths.js";
import { assertColor, brightness, colorAt, runNative, screenshot } from "./picture.js";
import { parameter, settled, shown, visit } from "./visit.js";

const FOLDERS = { "/node_modules/mote-scene/dist/": DIST, "/": GALLERY };
const GREEN = "@fragment\nfn f() -> @location(0) vec4f {\n  return vec4f(0, 1, 0, 1);\n}";

async function started(page: Page): Promise<void> {
  await page.getByText("Settings", { exact: true }).waitFor();
  await settled(page);
}

/** The texts that lie on the scene, or whose contrast is under 4.5. */
function hardToRead(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const numbersOf = (color: string) => color.match(/[\d.]+/g)!.map(Number);
    const lightOf = (color: string) =>
      [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
        const value = numbersOf(color)[index]! / 255;
        return sum + weight * (value < 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
      }, 0.05);
    const stage = document.querySelector("#stage")!.getBoundingClientRect();
    const texts = [...document.body.querySelectorAll("*")].filter(
      (each) =>
        each.checkVisibility() &&
        (each.matches("textarea, input:not([type=checkbox], [type=color])") ||
          [...each.childNodes].some((node) => node instanceof Text && node.data.trim())),
    );
    return texts.flatMap((text) => {
      let ground = text;
      while (numbersOf(getComputedStyle(ground).backgroundColor).length > 3) {
        ground = ground.parentElement!;
      }
      const { x, y, right, bottom } = text.getBoundingClientRect();
      const isOnStage = x < stage.right && right > stage.x && y < stage.bottom && bottom > stage.y;
      const ratio =
        lightOf(getComputedStyle(text).color) / lightOf(getComputedStyle(ground).backgroundColor);
      const isFine = Math.max(ratio, 1 / ratio) >= 4.5 && !(isOnStage && ground === document.body);
      return isFine ? [] : `${text.localName}: ${text.textContent}`;
    });
  });
}

test("the gallery has every scene, keeps settings in its address, and its snippet works", async (t) => {
  const { page, site } = await visit(t, {
    folders: FOLDERS,
    files: {},
    context: {
      viewport: { width: 1280, height: 720 },
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
    },
  });
  await started(page);
  assert.ok(brightness(await screenshot(page, "gallery-dark")) < 70);
  assert.deepEqual(await hardToRead(page), []);

  const offered = await page.$$eval("#rail a", (links) =>
    links.map((link) => link.getAttribute("href")!.slice(1)),
  );
  const scenes = (await runNative("mote", "list")).match(/^\w+/gm)!;
  const names = [...scenes, ...findLooks().map(({ name }) => name)];
  assert.deepEqual(
    names.filter((name) => !offered.includes(name)),
    ["backdrop"],
  );
  assert.deepEqual(
    readdirSync(join(GALLERY, "thumbnails")).sort(),
    offered.map((name) => `${name}.webp`).sort(),
  );

  // By the keyboard alone, from the header to the next thumbnail.
  await page.focus("#theme");
  for (const key of ["Enter", "Tab", "ArrowRight", "Enter"]) {
    await page.keyboard.press(key);
  }
  await page.getByText('mode="links"').waitFor();
  await started(page);
  assert.ok(brightness(await screenshot(page, "gallery-light")) > 160);
  assert.deepEqual(await hardToRead(page), []);

  await page.goto(`${site.url}/#gradient?grain=0&onload=x&warp=99`);
  await page.getByText("'warp' is 99").waitFor();
  await page.getByLabel("palette").fill("#336699, #336699");
  await page.keyboard.press("Enter");
  await page.getByText('palette="#336699').waitFor();
  await page.reload();
  await page.getByText('palette="#336699').waitFor();
  await page.click("#copy");
  const snippet = await page.evaluate(() => navigator.clipboard.readText());
  assert.doesNotMatch(snippet, /onload|warp/);

  await page.getByRole("button", { name: "gradient.wgsl" }).click();
  await page.getByText("fn gradient").waitFor();
  assert.equal(
    await page.textContent("#code code"),
    readFileSync(join(ROOT, "examples/looks/gradient.wgsl"), "utf8"),
  );
  await page.getByRole("link", { name: "How it works" }).click();
  await page.getByRole("heading", { name: "Ready looks" }).waitFor();

  site.content.files!["/pasted.html"] = `<!doctype html><link rel="icon" href="data:,">${snippet}`;
  await page.goto(`${site.url}/pasted.html`);
  await shown(page);
  await settled(page);
  assert.equal(await parameter(page, "grain"), "0");
  assertColor(colorAt(await screenshot(page), 9, 9), [0x33, 0x66, 0x99]);
  assert.deepEqual(site.missing, []);
});

test("on a phone, the gallery's editor marks an error's line and keeps the picture", async (t) => {
  const { page, site } = await visit(t, {
    folders: FOLDERS,
    files: {},
    context: { viewport: { width: 360, height: 740 }, reducedMotion: "reduce", isMobile: true },
  });
  await started(page);
  await screenshot(page, "gallery-phone");
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);

  await page.getByRole("link", { name: "Editor" }).click();
  await page.getByText("Compiled.").waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  assert.deepEqual(await hardToRead(page), []);
  await page.getByLabel("WGSL").fill(GREEN.replace("1);", "<b>);"));
  await page.locator("#lines div:nth-child(3).wrong").waitFor();
  await page.getByLabel("WGSL").fill(`${GREEN} // \`\${a}\` </script> \\`);
  await page.getByText("Compiled.").waitFor();
  await page.getByText("\\x3c/script>").waitFor();
  site.content.files!["/pasted.html"] = `<!doctype html>${await page.textContent("#code code")}`;
  await page.getByLabel("WGSL").fill(`\n${GREEN.replace("1);", "true);")}`);
  await page.locator("#lines div:nth-child(4).wrong").waitFor();
  assert.match((await page.locator("#verdict").textContent())!, /^editor.wgsl:4:10: /);
  await page.evaluate(() => scrollTo(0, 0));
  assert.deepEqual(colorAt(await screenshot(page, "gallery-editor"), 180, 300), [0, 255, 0]);

  await page.goto(`${site.url}/pasted.html`);
  await page.evaluate(() => probe.until(() => probe.submits > 0));
  await settled(page);
  assert.deepEqual(colorAt(await screenshot(page), 9, 9), [0, 255, 0]);
});

test("each link in the gallery and its manual leads to a file, and to its heading", () => {
  const files = readdirSync(GALLERY, { recursive: true, encoding: "utf8" });
  const pages = files.filter((file) => file.endsWith(".html"));
  assert.ok(pages.length > 30);
  const broken = pages.flatMap((page) => {
    const links = readFileSync(join(GALLERY, page), "utf8").matchAll(
      / (?:href|src)="([^":#]*)#?([^":]*)"/g,
    );
    return [...links].flatMap(([whole, path, heading]) => {
      const file = join(GALLERY, path ? join(dirname(page), path) : page);
      const isThere =
        existsSync(file) &&
        (!heading ||
          page === "index.html" ||
          readFileSync(file, "utf8").includes(`id="${heading}"`));
      return isThere ? [] : `${page}:${whole}`;
    });
  });
  assert.deepEqual(broken, []);
});
