// Without WebGPU: what WebGL 2 draws, against native renders; and the choices of `fallback`.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { BROWSER } from "../tools/browsers.js";
import { EFFECTS, WEB_BUILD } from "../tools/paths.js";
import {
  assertColor,
  brightness,
  colorAt,
  difference,
  renderNative,
  untilPixel,
} from "./picture.js";
import { CANVAS, show } from "./players.js";
import {
  drifting,
  parameter,
  removeWebGpu,
  setAttribute,
  shown,
  SIZE,
  STRICT_POLICY,
  visit,
} from "./visit.js";

const AT_SIZE = ["--size", `${SIZE.width}x${SIZE.height}`];

const SWIRL = `fn update(dt: f32) { particle.velocity += cross(vec3f(0, 0, 4), particle.position) * dt; }
  fn appear() { particle.color = vec4f(particle.color.rgb * vec3f(1, 0.5, 0.2), particle.color.a); }`;

const LAYERED = {
  mote: 1,
  background: "#102",
  post: { linear_input: true, tone_map: "film", bloom: 0.8, vignette: 0.4 },
  layers: [
    { image: "petal.png", opacity: 0.3 },
    { solid: "#0af", opacity: 0.3, blend: "screen", scale: 0.5 },
    {
      emitters: [
        { rate: 300, life: 1, spread: 3, speed: 3, size: 0.25, wgsl: { code: SWIRL } },
        {
          rate: 20,
          life: 1,
          spread: 3,
          speed: 5,
          size: 1,
          spin: 2,
          look: { image: "petal.png", blend: "alpha" },
        },
        { rate: 20, life: 1, spread: 3, speed: 6, size: 0.1, trail_points: 8, trail_time: 0.3 },
      ],
    },
  ],
};

const CROWD = {
  mote: 1,
  emitters: [
    {
      bursts: [[0, 200_000, 0, 0]],
      life: 9,
      shape: "disc",
      planar: true,
      radius: 3,
      speed: 0,
      size: 0.15,
      look: { brightness: 0.004 },
    },
  ],
};

function saved(name: string, effect: object): string {
  const path = join(WEB_BUILD, `${name}-${BROWSER}.json`);
  writeFileSync(path, JSON.stringify(effect).replaceAll("petal.png", join(EFFECTS, "petal.png")));
  return path;
}

test("without WebGPU, WebGL draws what the native command does", async (t) => {
  const files = { "/petal.png": readFileSync(join(EFFECTS, "petal.png")) };
  const { page } = await visit(t, { body: CANVAS, files, before: removeWebGpu });
  const assertAgrees = (name: string, picture: PNG, native: PNG) => {
    const off = difference(picture, native);
    t.diagnostic(`${name} differs by ${off.toFixed(3)}`);
    assert.ok(off <= 1 && off < difference(native, native, 8) / 3, `${name} differs by ${off}`);
  };

  await t.test("for each of the backdrop's modes, with glass and post effects", async () => {
    for (const mode of ["particles", "links", "contours", "flow"]) {
      const settings = {
        mode,
        count: 60,
        simulation: "inline",
        glass: "20,20,90,60",
        post_bloom: 0.5,
      };
      const words = Object.entries(settings).flatMap((each) => ["--set", each.join("=")]);
      const native = await renderNative(
        `webgl-${mode}`,
        "backdrop",
        ...AT_SIZE,
        "--time",
        "0.25",
        ...words,
      );
      assertAgrees(
        mode,
        await show(page, "backdrop", { settings, paused: true, time: 0.25 }),
        native,
      );
      assert.equal(await page.evaluate(() => player.backend), "webgl");
    }
  });

  await t.test("for layers, a program, an image, ribbons and a tone map", async () => {
    const native = await renderNative(
      "webgl-layers",
      saved("layers", LAYERED),
      ...AT_SIZE,
      "--time",
      "0.9",
    );
    assertAgrees(
      "layers",
      await show(page, { effect: LAYERED }, { paused: true, time: 0.9 }),
      native,
    );
  });

  await t.test("a title is drawn, and a layer of passes is left out", async () => {
    const passes = [
      { wgsl: { code: "@fragment fn lay() -> @location(0) vec4f { return vec4f(1); }" } },
    ];
    const layers = [
      { passes },
      { emitters: [{ rate: 0 }] },
      { text: "█", size: 0.5, color: "red" },
    ];
    const picture = await show(page, { effect: { mote: 1, layers } }, { paused: true });
    assertColor(colorAt(picture, 160, 90), [255, 0, 0]);
    assertColor(colorAt(picture, 20, 90), [0, 0, 0]);
  });

  await t.test("a crowd is thinned, and gives as much light", async () => {
    const native = await renderNative("webgl-crowd", saved("crowd", CROWD), ...AT_SIZE);
    await page.evaluate(() => {
      const { prototype } = WebGL2RenderingContext;
      const draw = Reflect.get(prototype, "drawElementsInstanced");
      prototype.drawElementsInstanced = function (...given) {
        document.title = `${given[1] / 6}`;
        draw.apply(this, given);
      };
    });
    const share =
      brightness(await show(page, { effect: CROWD }, { paused: true })) / brightness(native);
    const quads = Number(await page.title());
    assert.ok(quads > 15_000 && quads < 17_000, `${quads} quads`);
    assert.ok(share > 0.9 && share < 1.1, `${share} of the light`);
  });
});

test("without WebGPU, the backdrop moves under a strict policy, and outlives its context", async (t) => {
  const { page, site } = await visit(t, {
    body: '<mote-scene speed="200" mode="fluid" simulation="gpu" count="60"></mote-scene>',
    headers: STRICT_POLICY,
    before: removeWebGpu,
    expectErrors: true,
  });
  await drifting(page);
  assert.ok(await page.evaluate(() => probe.replies > 0));
  assert.ok(!site.log.some((path) => path.includes("library")));
  assert.equal(await parameter(page, "mode"), "flow");
  await page.evaluate(async () => {
    const canvas = probe.canvas();
    const loser = canvas.getContext("webgl2")!.getExtension("WEBGL_lose_context")!;
    const next = (target: Element, type: string) =>
      new Promise((resolve) => target.addEventListener(type, resolve));
    loser.loseContext();
    await next(canvas, "webglcontextlost");
    await probe.frames(2);
    probe.element().glow = 0;
    probe.element().darkBackground = "navy";
    probe.element().intensity = 0;
    loser.restoreContext();
    await next(probe.element(), "ready");
  });
  await untilPixel(page, 160, 90, [0, 0, 128]);
  await setAttribute(page, "count", "1000000");
  assert.equal(await parameter(page, "count"), "5000");
  // In Firefox, a screenshot adds a style sheet.
  const errors = await page.evaluate(() => probe.errors);
  assert.deepEqual(
    errors.filter((error) => error !== "style-src-elem"),
    [],
  );
});

test("`fallback` chooses what shows, and CSS is told", async (t) => {
  const poster = new PNG({ width: 1, height: 1 });
  poster.data.set([255, 0, 255, 255]);
  const { page, site } = await visit(t, {
    body: `<style>mote-scene:state(running) { --is: running } mote-scene:state(fallback) { --is: fallback }
      mote-scene::part(canvas) { --part: canvas }</style>`,
    files: { '/a "b".png': PNG.sync.write(poster) },
    before: removeWebGpu,
    expectErrors: true,
  });
  const cases = [
    [{ scene: "smoke", fallback: '/a "b".png' }, [255, 0, 255]],
    [{ scene: "galaxy", fallback: 'Auto /a "b".png' }, [255, 0, 255]],
    [{ scene: "galaxy", background: "red" }, [255, 0, 0]],
    [{ scene: "smoke", background: "red", fallback: "gradient" }, [255, 0, 0]],
    [{ scene: "smoke", background: "red", fallback: "none" }, [0, 0, 0]],
  ] as const;
  const css = () =>
    page.evaluate(() =>
      ["--is", "--part"].map((name) => getComputedStyle(probe.canvas()).getPropertyValue(name)),
    );
  for (const [attributes, color] of cases) {
    const isShown = await page.evaluate((attributes) => {
      const element = document.createElement("mote-scene");
      Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
      probe.element()?.remove();
      return document.body.appendChild(element).player!.ready;
    }, attributes);
    assert.equal(isShown, false);
    await untilPixel(page, 160, 90, [...color]);
    assert.deepEqual(await css(), ["fallback", "canvas"]);
  }
  await page.evaluate(async () => {
    await import("/mote/looks/gradient.js".toString());
    Object.assign(probe.element(), { scene: "gradient", fallback: "auto", inline: true });
    await probe.element().player!.ready;
    probe.element().palette = "navy";
  });
  await untilPixel(page, 160, 90, [0, 0, 128]);
  assert.ok(!site.log.some((path) => path.includes("wasm")));
  await page.evaluate(async () => {
    probe.element().scene = "smoek";
    await probe.until(() => probe.errors.some((error) => error.includes("Did you mean 'smoke'")));
    Object.assign(probe.element(), { scene: "smoke", fallback: "none" });
    await probe.element().player!.ready;
  });
  await setAttribute(page, "paused", "");
  await setAttribute(page, "prewarm", "0");
  await setAttribute(page, "fallback", "auto /never.png");
  await shown(page);
  assert.deepEqual(await css(), ["running", "canvas"]);
  assert.ok(!site.log.includes("/never.png"));
});
