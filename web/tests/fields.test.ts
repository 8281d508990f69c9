// Fields that steer particles, in the browser's compiler and under its mouse.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { colorAt, screenshot } from "./picture.js";
import { CANVAS, show } from "./players.js";
import { visit } from "./visit.js";

const RED = PNG.sync.write(
  Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([255, 0, 0, 255]) }),
);

// A unit is a pixel, and the square is centred on 160, 90.
function squareWith(fields: object[], simulation: string) {
  const target = { type: "target", source: "red.png", extent: 100, strength: 40 };
  const births = { rate: 0, bursts: [[0, 3000, 0, 1]], size: 6, life: 999 };
  const camera = { projection: "flat", view_height: 180 };
  return { mote: 1, simulation, camera, emitters: [{ ...births, fields: [target, ...fields] }] };
}

test("every steering field runs, and a target takes its image's shape and colour", async (t) => {
  const { page } = await visit(t, { body: CANVAS, files: { "/red.png": RED } });
  const weak = [
    { type: "speed_limit", speed: 9000 },
    { type: "orbit", radius: 0 },
    { type: "follow_path", source: { points: [0, 0, 0, 1, 0, 0] }, strength: 1 },
    { type: "flow_map", source: "red.png" },
    { type: "pointer" },
  ];
  for (const simulation of ["cpu", "gpu"]) {
    const effect = squareWith(weak, simulation);
    const picture = await show(page, { effect }, { paused: true, time: 0.5 });
    const [red, green] = colorAt(picture, 200, 130);
    assert.ok(red > 200 && green < 20, `${red}, ${green} on the ${simulation}`);
    assert.equal(colorAt(picture, 230, 90)[0], 0);
  }
});

test("the mouse clears a hole in a target", { timeout: 60_000 }, async (t) => {
  const { page } = await visit(t, { body: CANVAS, files: { "/red.png": RED } });
  await show(page, { effect: squareWith([{ type: "pointer", radius: 30, strength: 3e5 }], "cpu") });
  await page.mouse.move(180, 70);
  let picture;
  do {
    picture = await screenshot(page);
  } while (colorAt(picture, 180, 70)[0] > 20 || colorAt(picture, 130, 120)[0] < 200);
  assert.ok(colorAt(picture, 180, 110)[0] > 200);
});
