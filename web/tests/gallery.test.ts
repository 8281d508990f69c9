import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { GALLERY } from "../tools/paths.js";
import { brightness, colorAt, runNative, screenshot } from "./picture.js";
import { settled, visit } from "./visit.js";

const FOLDERS = { "/": GALLERY };
const GREEN = "@fragment\nfn f() -> @location(0) vec4f {\n  return vec4f(0, 1, 0, 1);\n}";

async function started(page: Page): Promise<void> {
  await page.getByText("Settings").waitFor();
  await settled(page);
}

test("the gallery has every scene, a panel, a snippet and a theme switch", async (t) => {
  const { page } = await visit(t, {
    folders: FOLDERS,
    context: {
      viewport: { width: 1280, height: 720 },
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
    },
  });
  await started(page);
  assert.ok(brightness(await screenshot(page, "gallery-dark")) < 70);

  await page.click("#theme");
  await page.getByRole("link", { name: "Contours" }).click();
  await page.getByLabel("levels").fill("9");
  await page.getByText('levels="9"').waitFor();
  await settled(page);
  assert.ok(brightness(await screenshot(page, "gallery-light")) > 180);
  await page.click("#copy");
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /<mote-scene scene="backdrop" mode="contours" glass=".glass" levels="9">/,
  );

  await page.evaluate(() => (location.hash = "tiles"));
  await page.getByLabel("crop").waitFor();
  const offered = (await page.locator("#entries a").allTextContents()).join().toLowerCase();
  const names = (await runNative("mote", "list")).match(/^\w+/gm)!;
  assert.deepEqual(
    names.filter((name) => !offered.includes(name)),
    ["backdrop"],
  );
});

test("on a phone, the gallery's editor marks an error's line and keeps the picture", async (t) => {
  const { page } = await visit(t, {
    folders: FOLDERS,
    context: { viewport: { width: 360, height: 740 }, reducedMotion: "reduce", isMobile: true },
  });
  await started(page);
  await screenshot(page, "gallery-phone");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await page.getByRole("link", { name: "WGSL" }).click();
  await page.getByText("Compiled.").waitFor();
  await page.getByLabel("WGSL").fill(GREEN.replace("1);", "<b>);"));
  await page.locator("#lines div:nth-child(3).wrong").waitFor();
  await page.getByLabel("WGSL").fill(GREEN);
  await page.getByText("Compiled.").waitFor();
  await page.getByLabel("WGSL").fill(`\n${GREEN.replace("1);", "true);")}`);
  await page.locator("#lines div:nth-child(4).wrong").waitFor();
  assert.match((await page.locator("#verdict").textContent())!, /^editor.wgsl:4:10: /);
  assert.deepEqual(colorAt(await screenshot(page, "gallery-editor"), 4, 4), [0, 255, 0]);
});
