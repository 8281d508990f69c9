// Without WebGPU, or with wrong input: the gradient, the event, and what is downloaded.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { prefer } from "./media.js";
import { brightness, colorAt, screenshot } from "./picture.js";
import { parameter, removeWebGpu, setAttribute, shown, visit } from "./visit.js";

async function failure(page: Page, errorCount = 1): Promise<string> {
  const { errors, state } = await page.evaluate(async () => {
    await probe.until(() => probe.errors.length > 0);
    await probe.frames(2); // an unhandled rejection is reported in a later task
    await probe.until(() => probe.canvas().style.background);
    return { errors: probe.errors.splice(0), state: probe.element().player!.state };
  });
  const message = errors.join();
  assert.equal(errors.length, errorCount, message);
  assert.equal(state, "fallback", message);
  assert.doesNotMatch(message, /mote_(?!add_web_scene)/);
  return message;
}

const WITHOUT_WEBGPU = {
  "no API": removeWebGpu,
  "no adapter": () => void (GPU.prototype.requestAdapter = () => Promise.resolve(null)),
  "a failed start": () =>
    void (GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("no"))),
};

for (const [name, before] of Object.entries(WITHOUT_WEBGPU)) {
  test(`with ${name}, the gradient shows and no wasm, worker or WGSL is downloaded`, async (t) => {
    const body = `<mote-scene scene="/effects/aurora.wgsl"></mote-scene>
      <mote-scene fallback="gradient"></mote-scene>`;
    const { page, site } = await visit(t, { body, before });
    await page.evaluate(() => probe.until(() => probe.errors.length === 2));
    assert.match(await failure(page, 2), /WebGPU/);
    const dark = await screenshot(page, "fallback-dark");
    await prefer(page, { colorScheme: "light" });
    await page.evaluate(() => probe.frames(2));
    const light = await screenshot(page, "fallback-light");
    assert.ok(brightness(dark) < 70 && brightness(light) > 200);
    assert.ok(colorAt(dark, 0, 0)[1] > colorAt(dark, 319, 160)[1]);
    assert.deepEqual(
      site.log.filter((path) => /^\/(mote|effects)/.test(path)),
      ["/mote/index.js", "/mote/runtime.js"],
    );
  });
}

test("wrong input raises an error with its cause, and a background shows", async (t) => {
  const files = {
    "/broken.json": '{"mote": 1,',
    "/wrong.json": '{"mote": 1, "emitters": [{"rate": -5}]}',
    "/deep.json": `{"mote": 1, "params": ${"[".repeat(5000)}${"]".repeat(5000)}}`,
    "/lost.json": '{"mote": 1, "passes": [{"wgsl": ["gone.wgsl"]}]}',
    "/typo.wgsl": "@fragment\nfn f() -> @location(0) vec4f {\n  return vec4f(1, 2, true);\n}",
    "/empty.wasm": new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]),
    "/text.png": "not a picture",
  };
  const cases: [attributes: Record<string, string>, expected: RegExp][] = [
    [{ scene: "galaxi" }, /no scene 'galaxi'. Did you mean 'galaxy'/],
    [{ scene: "" }, /scene is ''; expected a name/],
    [{ mode: "<img src=x>" }, /'mode' cannot be '<img src=x>'.*contours/],
    [{ count: "-1" }, /'count'.*-1.*2000000/],
    [{ intensity: "1.5" }, /'intensity'.*1\.5.*0 to 1/],
    [{ cuont: "5" }, /Did you mean 'count'/],
    [{ glass: "nav[" }, /'glass' is 'nav\['/],
    [{ seed: "1.5" }, /seed is 1.5/],
    [{ time: "1e9" }, /time is 1000000000/],
    [{ motion: "some" }, /motion is 'some'/],
    [{ scene: "/missing.json" }, /download '\/missing.json'.*404/],
    [{ scene: "/index.html" }, /is a web page/],
    [{ scene: "/broken.json" }, /^broken.json: /],
    [{ scene: "/wrong.json" }, /^wrong.json: emitters\[0\].rate: .*-5/],
    [{ scene: "/deep.json" }, /deep|nest/],
    [{ scene: "/lost.json" }, /gone.wgsl.*404/],
    [{ scene: "/typo.wgsl" }, /^typo.wgsl:3:10: /],
    [{ scene: "/empty.wasm" }, /not a scene/],
    [{ scene: "tiles", image: "/text.png" }, /read the image '\/text.png'/],
  ];
  const { page, site } = await visit(t, { body: "", files });
  for (const [attributes, expected] of cases) {
    await page.evaluate((attributes) => {
      const element = document.createElement("mote-scene");
      Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
      document.body.replaceChildren(element);
    }, attributes);
    assert.match(await failure(page), expected);
  }
  await page.evaluate(() => probe.until(() => probe.held.size === 2)); // observers of attributes and size
  assert.ok(!site.log.includes("/x"));
});

test("a failed download or a wrong attribute is mended by the next change", async (t) => {
  const { page, site } = await visit(t, {
    body: '<mote-scene speed="fast"></mote-scene>',
    files: { "/mote/backdrop-wasm.js": null },
  });
  assert.match(await failure(page), /backdrop-wasm.js/);
  delete site.content.files!["/mote/backdrop-wasm.js"];
  await setAttribute(page, "count", "60");
  assert.match(await failure(page), /'speed'.*fast/);
  await setAttribute(page, "speed", "20");
  await shown(page);
  assert.deepEqual([await parameter(page, "count"), await parameter(page, "speed")], ["60", "20"]);
});

test("a lost device recovers with its settings, until it is lost too often", async (t) => {
  const files = {
    "/tint.wgsl": `@group(0) @binding(0) var<uniform> tint: vec4f;
      @fragment fn f() -> @location(0) vec4f { return tint; }`,
  };
  const { page } = await visit(t, { body: '<mote-scene scene="/tint.wgsl" paused>', files });
  await shown(page);
  await setAttribute(page, "tint", "0,1,0,1");
  await page.evaluate(async () => {
    const ready = new Promise((resolve) => probe.element().addEventListener("ready", resolve));
    await probe.loseDevice();
    await ready;
  });
  assert.deepEqual(colorAt(await screenshot(page), 9, 9), [0, 255, 0]);
  await page.evaluate(async () => {
    for (let losses = 0; losses < 20 && probe.errors.length === 0; losses++) {
      let isBack = false;
      probe.element().addEventListener("ready", () => (isBack = true));
      await probe.loseDevice();
      await probe.until(() => isBack || probe.errors.length > 0);
    }
  });
  assert.match(await failure(page), /device was lost/);
});
