// Particle programs, whose text for the GPU a browser's own compiler must take.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { assertColor, colorAt, screenshot } from "./picture.js";
import { CANVAS, mounted, show } from "./players.js";
import { settled, visit } from "./visit.js";

const PARENT = `
struct Attributes { home: vec2f, marks: array<bool, 2>, turn: mat2x2f }
@group(1) @binding(0) var<uniform> places: array<vec4f, 2>;
@group(1) @binding(1) var<uniform> level: f32; // @default 0.4
@group(1) @binding(2) var map: texture_2d<f32>;
@group(1) @binding(3) var smooth_map: sampler;
fn pick() -> vec2f { var i = 0u; loop { if i == 1 { return places[i].xy; } i++; } }
fn spawn() { attributes.home = pick(); attributes.marks[1] = true; }
fn update(dt: f32) {
  particle.position = vec3f(attributes.home, 0);
  particle.color.b = textureLoad(map, vec2(0), 0).b;
  if particle.age < 1.5 * dt { raise(60); }
}
fn appear() { particle.size *= 1 + fbm2(particle.position.xy, 2) * 0.01; particle.position.z += 1; }
fn shade(uv: vec2f) -> vec4f {
  var green = 0.0;
  for (var i = 0; i < 2; i++) { green += textureSample(map, smooth_map, uv).g / 2; }
  if uv.x < fwidth(uv.x) { discard; }
  return vec4f(level, green, particle.color.b, 1);
}`;

const CHILD = `fn spawn() {
  particle.position.x = select(0, f32(parent.event), parent.attributes.marks[1]);
}`;

// A unit is a pixel, and the origin is at 160, 90.
function effectOf(wgsl: string, simulation = "gpu") {
  const still = { speed: 0, size: 30, life: 99, look: { softness: 0, blend: "alpha" } };
  const child = { ...still, wgsl: { code: CHILD }, colors: "red", trigger: { on: "event" } };
  const params = { map: "map.png", places: [0, 0, 0, 0, -60, 20, 0, 0] };
  const births = { rate: 0, bursts: [[0, 1, 0, 0]], children: [child] };
  const camera = { projection: "flat", pitch: 0, view_height: 180 };
  const emitters = [{ name: "own", ...still, ...births, wgsl, params }];
  return { mote: 1, simulation, camera, emitters };
}

test("a program runs on either processor, and its uniforms can be set", async (t) => {
  const data = Buffer.from([0, 200, 100, 255]);
  const files = {
    "/map.png": PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data })),
    "/own.wgsl": PARENT,
    "/wrong.wgsl": PARENT.replace("raise(60)", "raise(level)"),
  };
  const { page } = await visit(t, { body: CANVAS, files });
  for (const simulation of ["cpu", "gpu"]) {
    const effect = effectOf("own.wgsl", simulation);
    const picture = await show(page, { effect }, { paused: true, time: 0.1 });
    assertColor(colorAt(picture, 100, 70), [102, 200, 100]);
    assertColor(colorAt(picture, 220, 70), [255, 0, 0]);
  }
  await page.evaluate(() => player.set("own.level", 1));
  await settled(page);
  assertColor(colorAt(await screenshot(page, "program"), 100, 70), [255, 200, 100]);
  const [message] = await mounted(page, { effect: effectOf("wrong.wgsl") });
  assert.match(message!, /wrong\.wgsl:12:\d+: /);
});

// Each of two dots finds the other, and deposits what it read of it for both to show.
const SOCIABLE = `
struct Attributes { level: f32 }
fn spawn() { particle.position.x = f32(particle.id) * 120 - 60; attributes.level = 0.4; }
fn update(dt: f32) {
  var near = neighbours(121);
  while next_neighbour(&near) {
    particle.color.g = near.distance / 150;
    if particle.color.r == 0 { deposit(near.position, vec4f(near.attributes.level * 1e4, 0, 0, 0)); }
    particle.color.r = 1;
  }
}
fn shade(uv: vec2f) -> vec4f { return vec4f(deposited(particle.position).x, particle.color.g, 0, 1); }`;

test("a program finds its neighbours and deposits on either processor", async (t) => {
  const { page } = await visit(t, { body: CANVAS });
  const dots = {
    rate: 0,
    bursts: [[0, 2, 0, 0]],
    speed: 0,
    size: 30,
    colors: "black",
    planar: true,
  };
  const field = { deposit_extent: [200, 100], deposit_resolution: 2, deposit_decay: 0 };
  const emitters = [{ ...dots, ...field, wgsl: { code: SOCIABLE } }];
  const camera = { projection: "flat", view_height: 180 };
  for (const simulation of ["cpu", "gpu"]) {
    const effect = { mote: 1, simulation, camera, emitters };
    const picture = await show(page, { effect }, { paused: true, time: 0.1 });
    assertColor(colorAt(picture, 100, 90), [102, 204, 0]);
    assertColor(colorAt(picture, 220, 90), [102, 204, 0]);
  }
});
