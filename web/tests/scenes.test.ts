// Every scene and effect, against the native command's picture of it.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { EFFECTS } from "../tools/paths.js";
import { brightness, difference, renderNative, runNative, screenshot } from "./picture.js";
import { CANVAS, show } from "./players.js";
import { SIZE, visit } from "./visit.js";

// The mean difference of a channel, out of 255. The two software drivers round differently.
const TOLERANCE = 1;
const SEED = 7;
const MOST_PARTICLES = 4000;

interface Sample {
  name: string;
  scene: string;
  time?: number;
  settings?: Record<string, string>;
}

// A software driver is slow to compile and run the emitters' compute shaders, so only these use
// them. Between them they have sorting, ribbons, a field in WGSL, and a liquid with foam.
const ON_THE_GPU = ["smoke", "attractor.json", "dam_break"];

const SPECIAL: Record<string, Omit<Sample, "name" | "scene">> = {
  sprites: { settings: { counter: "false" } }, // the two sides have different fonts
  // The two sides' fonts differ here too, so it is seen before it forms a word.
  "logo.json": { time: 1.5, settings: { "ice.rate": "3000", "fire.rate": "1000" } },
  "embers.json": { settings: { "stream.rate": "1000" } },
  "dissolve.json": { settings: { "photo.bursts": "0,20000,12,0", "photo.size": "0.09" } },
  murmuration: { settings: { rate: "2000", prewarm: "0.5" } },
  dam_break: { settings: { bursts: "0,3000,8,0", liquid_spacing: "0.147" } },
  fountain: { settings: { prewarm: "0.3", "crown.prewarm": "0.3", "pool.bursts": "0,4000,0,1" } },
  backdrop: { time: 0, settings: { glass: "20,20,200,50" } },
};

/** The scene with few enough particles to be quick. */
async function lightSample(name: string, scene: string): Promise<Sample> {
  const settings: Record<string, string> = {};
  const isOnGpu = ON_THE_GPU.includes(name);
  const table = await runNative("mote", "params", scene.replace("/effects", EFFECTS));
  for (const [, key = "", initial] of table.matchAll(/^(\S+) +(\S+)/gm)) {
    if (/(^|\.)(count|capacity|rate)$/.test(key)) {
      settings[key] = `${Math.min(Number(initial), MOST_PARTICLES)}`;
    } else if (key.endsWith("prewarm") && isOnGpu) {
      settings[key] = "0.3";
    } else if (key === "simulation") {
      settings[key] = isOnGpu ? "gpu" : "cpu";
    }
  }
  return { name, scene, ...SPECIAL[name], settings: { ...settings, ...SPECIAL[name]?.settings } };
}

async function compare(t: TestContext, page: Page, sample: Sample): Promise<void> {
  const { name, scene, time = 0.1, settings = {} } = sample;
  const native = renderNative(
    name,
    scene.replace("/effects", EFFECTS),
    ...["--size", `${SIZE.width}x${SIZE.height}`, "--time", `${time}`, "--seed", `${SEED}`],
    ...Object.entries(settings).flatMap((pair) => ["--set", pair.join("=")]),
  );
  const attributes = { ...settings, scene, time: `${time}`, seed: `${SEED}`, paused: "" };
  const showing = page.evaluate(async (attributes) => {
    const element = document.createElement("mote-scene");
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
    document.body.replaceChildren(element);
    await element.player!.ready;
    // Mipmaps are made with their texture, before there is a frame to stall.
    const late = probe.syncPipelines
      .splice(0)
      .filter((line) => !line.includes("render/resource/mipmaps"));
    return [...probe.errors.splice(0), ...late];
  }, attributes);
  const [expected, errors] = await Promise.all([native, showing]);
  assert.deepEqual(errors, []);
  const picture = await screenshot(page, name);
  const off = difference(picture, expected);
  t.diagnostic(`differs by ${off.toFixed(3)}`);
  assert.ok(off <= TOLERANCE, `it differs by ${off}`);
  // A dim picture would be within the tolerance of almost anything. The two dither differently.
  const [near, shifted] = [
    difference(picture, expected, 0, 1),
    difference(expected, expected, 8, 1),
  ];
  assert.ok(near < shifted / 2, "it is no nearer than a shifted copy");
}

async function compareAll(t: TestContext, samples: Sample[]): Promise<void> {
  const { page } = await visit(t, { body: "" });
  for (const sample of samples) {
    await t.test(sample.name, (t) => compare(t, page, sample));
  }
}

test("every scene agrees with the native render", async (t) => {
  const names = (await runNative("mote", "list")).match(/^\w+/gm)!;
  await compareAll(t, await Promise.all(names.map((name) => lightSample(name, name))));
});

test("every mode of the backdrop agrees with the native render", (t) =>
  compareAll(
    t,
    [
      { mode: "particles", simulation: "gpu", theme: "dark" },
      { mode: "contours", simulation: "inline", theme: "light" },
      { mode: "flow", simulation: "gpu", theme: "light" },
      { mode: "fluid", simulation: "cpu", theme: "dark" },
      { mode: "links", simulation: "gpu", theme: "dark" },
    ].map((settings) => ({ name: `backdrop-${settings.mode}`, scene: "backdrop", settings })),
  ));

test("every effect agrees with the native render", async (t) => {
  const files = readdirSync(EFFECTS).filter((file) => file.endsWith(".json"));
  await compareAll(
    t,
    await Promise.all(files.map((file) => lightSample(file, `/effects/${file}`))),
  );
});

test("particles that are drawn in compute agree with the native render", async (t) => {
  const samples: [string, Record<string, string>][] = [
    ["silk.json", { look_method: "splat", simulation: "cpu" }],
    ["comets.json", { "comets.look_method": "splat", "comets.look_half_resolution": "true" }],
    ["embers.json", { "embers.look_method": "splat", "stream.look_method": "splat" }],
  ];
  await compareAll(
    t,
    await Promise.all(
      samples.map(async ([file, settings]) => {
        const light = await lightSample(file, `/effects/${file}`);
        return { ...light, name: `splat-${file}`, settings: { ...light.settings, ...settings } };
      }),
    ),
  );
});

test("an emitter on the GPU makes room for its births and its children's", async (t) => {
  const { page } = await visit(t, { body: CANVAS });
  const light = async (capacity: number) => {
    const dust = { capacity, speed: 0.5, spread: 3, size: 0.08, look: { brightness: 0.1 } };
    const child = { ...dust, rate: 0, trigger: { on: "death", count: 4 } };
    const emitter = { ...dust, shape: "box", extent: [12, 7, 0], rate: 60000, life: 0.2 };
    const effect = { mote: 1, simulation: "gpu", emitters: [{ ...emitter, children: [child] }] };
    return brightness(await show(page, { effect }, { paused: true, time: 0.3 }));
  };
  // There are 12,000 parents and 24,000 children.
  const [automatic, ample, tight] = [await light(0), await light(50000), await light(9000)];
  assert.ok(Math.abs(automatic / ample - 1) < 0.01, `${automatic} against ${ample}`);
  assert.ok(tight < 0.6 * ample, `${tight} against ${ample}`);
});
