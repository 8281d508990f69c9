// What shows before the first frame, and without WebGPU.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertColor, type Color, colorAt, runNative, screenshot } from "./picture.js";
import { removeWebGpu, visit } from "./visit.js";

const PAGE: Color = [0, 128, 0];
const BODY = '<p style="position:fixed; inset:0; margin:0; z-index:-2; background:green"></p>';

const neverStart = () => void (GPU.prototype.requestAdapter = () => new Promise(() => {}));

/** Gives the canvas's background as it is at once, before anything can have been painted. */
function place(page: Page, attributes: Record<string, string>): Promise<string> {
  return page.evaluate((attributes) => {
    const element = document.createElement("mote-scene");
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
    probe.element()?.remove();
    element.fallback = "gradient";
    document.body.append(element);
    return probe.canvas().style.background;
  }, attributes);
}

const emitters = (background?: unknown) => ({ mote: 1, emitters: [{}], background });

const EFFECTS: [effect: object, expected: Color][] = [
  [emitters("transparent"), PAGE],
  [emitters(), [0, 0, 0]],
  [emitters("#ff000080"), [128, 64, 0]],
  [emitters([0.2, 0.4, 1]), [51, 102, 255]],
  [emitters([20, 20, 40]), [20, 20, 40]],
  [emitters("1, 0, 0, 0"), PAGE],
  [{ mote: 1, scene: "galaxy" }, [2, 2, 8]],
  [{ mote: 1, scene: "flow", params: { background: "navy" } }, [0, 0, 128]],
  [{ mote: 1, scene: "backdrop", params: { glow: 0 } }, [8, 10, 22]],
  [{ mote: 1, passes: [{ wgsl: "a.wgsl", clear: "red" }] }, [255, 0, 0]],
];

const ELEMENTS: [attributes: Record<string, string>, expected: Color][] = [
  [{ scene: "galaxy", background: "#000" }, [0, 0, 0]],
  [{ scene: "smoke", background: "transparent" }, PAGE],
  [{ scene: "/0.json", background: "blue" }, [0, 0, 255]],
  [{ scene: "/overlay.wgsl", style: "z-index: 9" }, PAGE],
  [{ glow: "0", "light-background": "transparent" }, PAGE],
];

for (const [when, before] of Object.entries({
  starting: neverStart,
  "without WebGPU": removeWebGpu,
})) {
  test(`${when}, a scene's own background shows from the first paint`, async (t) => {
    const files = Object.fromEntries(
      EFFECTS.map(([effect], index) => [`/${index}.json`, JSON.stringify(effect)]),
    );
    const context = { colorScheme: "light" } as const;
    const { page } = await visit(t, { body: BODY, files, before, context, expectErrors: true });
    for (const [attributes, expected] of ELEMENTS) {
      const first = await place(page, attributes);
      assertColor(colorAt(await screenshot(page), 99, 99), expected, JSON.stringify(attributes));
      assert.equal(await page.evaluate(() => probe.canvas().style.background), first);
    }
    for (const [index, [effect, expected]] of EFFECTS.entries()) {
      assert.equal(await place(page, { scene: `/${index}.json` }), "");
      await page.evaluate(() => probe.until(() => probe.canvas().style.background));
      assertColor(colorAt(await screenshot(page), 99, 99), expected, JSON.stringify(effect));
    }
  });
}

test("each ready scene's stand-in is the default of its `background`", async (t) => {
  const { page } = await visit(t, { body: "", before: neverStart });
  const names = (await runNative("mote", "list")).match(/^\w+/gm)!;
  for (const scene of names.filter((name) => name !== "backdrop")) {
    const background = /^background +(\S+)/m.exec(await runNative("mote", "params", scene))![1]!;
    const colorWith = async (attributes: Record<string, string>) => {
      await place(page, attributes);
      return page.evaluate(() => getComputedStyle(probe.canvas()).background);
    };
    assert.equal(await colorWith({ scene }), await colorWith({ scene, background }), scene);
  }
});

test("the backdrop's gradient shows until the first frame, in the page's palette", async (t) => {
  const { page } = await visit(t, {
    body: '<mote-scene palette="lime, url(/stolen.png)" dark-background="#000" paused></mote-scene>',
    before: neverStart,
  });
  const [red, green, blue] = colorAt(await screenshot(page), 100, 80);
  assert.ok(green > 40 && red < 2 && blue < 2);
  assert.equal(await page.evaluate(() => probe.element().player!.state), "starting");
  assert.doesNotMatch(await page.evaluate(() => probe.canvas().style.cssText), /url/);
});

test("without WebGPU, the background follows the page's variables and scheme", async (t) => {
  const { page } = await visit(t, {
    body: '<mote-scene fallback="gradient" glow="0" dark-background="var(--night, red)"></mote-scene>',
    before: removeWebGpu,
    context: { colorScheme: "light" },
    expectErrors: true,
  });
  for (const [css, expected] of [
    ["color-scheme: dark", "red"],
    ["--night: blue", "blue"],
  ] as const) {
    await page.evaluate(
      async ([css, expected]) => {
        document.styleSheets[0]!.insertRule(`html { ${css} }`);
        await probe.until(() => probe.canvas().style.backgroundColor === expected);
      },
      [css, expected],
    );
  }
});
