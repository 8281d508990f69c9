// The library's side modules come once, and only for what needs them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visitApi } from "./api.js";
import { difference, screenshot } from "./picture.js";
import { CANVAS, mounted, show } from "./players.js";
import { visit } from "./visit.js";

const DOT = { name: "dot", rate: 0, bursts: [[0, 1, 0, 0]], speed: 0, life: 9 };
const wgsl = { code: "fn update(dt: f32) { particle.position.x = 7; }" };
const PROGRAM = { mote: 1, emitters: [{ ...DOT, wgsl }] };
const code = "fn push(p: vec3f, v: vec3f, t: f32) -> vec3f { return vec3f(14, 0, 0); }";
const FIELD = {
  mote: 1,
  emitters: [{ ...DOT, fields: [{ type: "custom", name: "push", wgsl: { code } }] }],
};

test("a backdrop among layers is the same as one by itself", async (t) => {
  const { page, site } = await visit(t, {
    body: CANVAS,
    files: { "/mote/side-demos-wasm.js": null },
    expectErrors: true,
  });
  const settings = { simulation: "inline", theme: "dark", count: 300 };
  const options = { paused: true, time: 0.1, seed: 3 };
  const alone = await show(page, "backdrop", { ...options, settings });
  const sides = () => site.log.filter((path) => path.includes("side-"));
  assert.deepEqual(sides(), []);

  // A module that cannot come is an error, and spoils nothing else.
  assert.match((await mounted(page, "flow")).join(), /side-demos-wasm\.js/);

  const effect = { mote: 1, layers: [{ scene: "backdrop", params: settings }] };
  const layered = await show(page, { effect }, options);
  assert.ok(difference(layered, alone, 0, 1) < difference(alone, alone, 8, 1) / 4);
  assert.deepEqual(sides(), ["/mote/side-demos-wasm.js", "/mote/side-backdrop-wasm.js"]);
});

test("a backdrop fetches its GPU simulation only once it is set", async (t) => {
  const { page, site } = await visit(t, {
    body: '<mote-scene paused time="0.1" seed="3" count="60" simulation="inline"></mote-scene>',
  });
  const modules = () => site.log.filter((path) => path.includes("-wasm"));
  await page.evaluate(() => document.querySelector("mote-scene")!.player!.ready);
  assert.deepEqual(modules(), ["/mote/backdrop-wasm.js"]);
  const before = await screenshot(page, "backdrop-inline");

  const after = await page.evaluate(async () => {
    const player = document.querySelector("mote-scene")!.player!;
    await player.set("simulation", "gpu");
    await probe.until(() => player.state === "running");
    return [player.get("simulation"), ...probe.errors];
  });
  assert.deepEqual(after, ["gpu"]);
  assert.deepEqual(modules(), ["/mote/backdrop-wasm.js", "/mote/backdrop-gpu-wasm.js"]);
  const picture = await screenshot(page, "backdrop-gpu");
  assert.ok(difference(picture, before, 0, 1) < difference(before, before, 8, 1) / 2);
});

test("the API fetches a side module when an effect or a scene needs it", async (t) => {
  const page = await visitApi(t);
  const got = await page.evaluate(
    async ([plain, program, field]) => {
      const sides = () =>
        performance.getEntriesByType("resource").flatMap(({ name }) => /side-\w+/.exec(name) ?? []);
      const camera = { projection: "flat", viewHeight: 40 } as const;
      // Each world has an instance of the module to itself.
      const placeAfterASecond = async (source: object) => {
        const world = await api.createWorld();
        const [effect] = await Promise.all([world.load(source), world.load(source)]);
        world.play(effect);
        const { vertices } = world.step(0.5).step(0.5).vertices({ width: 9, height: 9, camera });
        return Math.round(50 * (vertices[0]! + vertices[18]!)) / 100;
      };
      const places = [await placeAfterASecond(plain!)];
      const before = sides();
      places.push(await placeAfterASecond(program!), await placeAfterASecond(field!));
      const gpu = await api.createRenderer();
      const scene = await gpu.scene("backdrop", { settings: { count: 123 } });
      return { before, after: sides(), places, count: scene.get("count") };
    },
    [{ mote: 1, emitters: [DOT] }, PROGRAM, FIELD],
  );
  assert.deepEqual([got.before, got.after], [[], ["side-programs", "side-backdrop"]]);
  assert.deepEqual(got.places, [0, 7, 7]);
  assert.equal(got.count, "123");
});
