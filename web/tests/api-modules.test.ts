// mote-scene/gpu: sprites, worlds, scenes, post effects and the panel.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { BLUE, GREEN, NONE, RED, visitApi } from "./api.js";

// Red on the left, and green on the right.
const HALVES = PNG.sync.write(
  Object.assign(new PNG({ width: 2, height: 1 }), { data: Buffer.from([...RED, ...GREEN]) }),
);

const STILL = { name: "dot", rate: 0, bursts: [[0, 1, 0, 0]], speed: 0, life: 1, size: 6 };
const DOT = { mote: 1, emitters: [{ ...STILL, look: { softness: 0 } }] };
const PICTURE = {
  mote: 1,
  emitters: [{ ...STILL, size: 16, look: { image: "halves.png" } }],
};
const REDNESS = `@group(0) @binding(0) var<uniform> red: f32;
  @fragment fn paint() -> @location(0) vec4f { return vec4f(red, 0, 0, 1); }`;
const files = {
  "/fx/red.wgsl": REDNESS,
  "/fx/halves.png": HALVES,
  "/fx/picture.json": JSON.stringify(PICTURE),
};

function assertNear(got: ArrayLike<number>, expected: number[], slack: number): void {
  const isNear = expected.every((each, index) => Math.abs(got[index]! - each) <= slack);
  assert.ok(isNear, `${Array.from(got).join()} is not near ${expected.join()}.`);
}

test("the API's modules draw what they are given", async (t) => {
  const page = await visitApi(t, { files });
  const gpu = await page.evaluateHandle(() => api.createRenderer());

  await t.test("sprites, shapes, text and quad shaders, in order", async () => {
    const got = await gpu.evaluate(async (gpu) => {
      const atlas = gpu.atlas({ pageSize: 256, filter: "nearest" });
      const sprites = await atlas.add({
        halves: "/fx/halves.png",
        green: {
          image: "/fx/halves.png",
          frame: { x: 1, y: 0, width: 1, height: 1 },
          anchor: [0, 0],
        },
        white: new ImageData(new Uint8ClampedArray(4).fill(255), 1),
      });
      const { halves, green, white } = sprites;
      const shader = await gpu.quadShader(`struct Ink { color: vec4f }
        @fragment fn frag(vertex: VertexOutput) -> @location(0) vec4f { return vertex.ink_color; }`);
      const batch = atlas.batch();
      const target = gpu.target({ width: 64, height: 64 });
      for (let count = 0; count < 600; count++) {
        batch.add(halves, 8, 8, 0, 4); // past the queue's first size
      }
      batch.add(halves, 24, 8, Math.PI / 2, 4).add(green, 40, 8, 0, 2);
      batch.rectangle([41, 9, 4, 4], "blue");
      batch.quad(halves, { position: [56, 8], scale: 4, flipX: true });
      batch.quad(white, { position: [56, 8], size: [2, 8], tint: "blue", layer: -1 });
      const tints = new Float32Array([1, 0, 0, 1, 0, 0, 1, 1]);
      batch.copies(
        white,
        { positions: new Float32Array([8, 0, 24, 0]), tints },
        { position: [0, 24], scale: 4 },
      );
      batch.quad(white, { position: [40, 24], scale: 4, shader, data: { color: [0, 1, 0, 1] } });
      batch.circle([56, 24], 6, "red", { outline: 3 }).line([0, 33], [64, 33], 2, "lime");
      const font = await atlas.font();
      batch.text(font, "HH", { position: [4, 36], size: 24, color: "blue" });
      const held = await failure(() => atlas.remove(sprites));
      batch.render(target);
      const at = await pixelsOf(target);
      const places = [
        [6, 8],
        [10, 8],
        [24, 6],
        [24, 10],
        [40, 8],
        [39, 8],
        [41, 9],
        [56, 8],
        [56, 5],
        [8, 24],
        [24, 24],
        [40, 24],
        [56, 24],
        [60, 24],
        [30, 33],
      ];
      const inked = Array.from({ length: 64 }, (_, x) => x).filter((x) => at(x, 46)[2]! > 128);

      batch.add(white, 100, 100).render(target, { camera: { position: [100, 100], zoom: 8 } });
      const zoomed = await pixelsOf(target);
      const errors = [
        held,
        await failure(() => batch.add(white, NaN, 0)),
        await failure(() => batch.add("hero" as never, 0, 0)),
      ];
      atlas.remove(sprites);
      errors.push(await failure(() => batch.add(white, 0, 0)));
      return {
        pixels: places.map(([x, y]) => at(x!, y!)),
        inked,
        width: font.measure("HH", { size: 24 }).width,
        zoomed: [zoomed(35, 32), zoomed(36, 32)],
        errors,
      };
    });
    assert.deepEqual(got.pixels, [
      RED,
      GREEN,
      RED,
      GREEN,
      GREEN,
      NONE,
      BLUE,
      RED,
      BLUE,
      RED,
      BLUE,
      GREEN,
      NONE,
      RED,
      GREEN,
    ]);
    assertNear([got.inked[0]!, got.inked.at(-1)!], [6, got.width + 1], 2);
    assert.deepEqual(got.zoomed, [[255, 255, 255, 255], NONE]);
    assert.match(
      got.errors.join("\n"),
      /^state: .*\nTypeError: 'x' is NaN.*\nTypeError: 'sprite' is "hero".*\nhandle: The Sprite .*disposed/,
    );
  });

  await t.test("a world's instances are placed, tinted, moved, changed and ended", async () => {
    const got = await gpu.evaluate(async (gpu, dot) => {
      const world = gpu.world({ simulation: "cpu" }); // the examples have it on the GPU
      const effect = await world.load(dot);
      const picture = await world.load("/fx/picture.json");
      const target = gpu.target({ width: 64, height: 64 });
      if (navigator.userAgent.includes("Firefox")) {
        await world.compile(target); // Chromium's software GPU takes half a minute over this
      }
      const red = world.play(effect, { position: [-20, 20, 0], tint: "red" });
      world
        .play(effect, { overrides: { "dot.colors": "lime" } })
        .teleport({ position: { x: 20, y: 20, z: 0 } });
      const hidden = world.play(effect, { position: [20, -20, 0] });
      world
        .play(effect, { keep: true })
        .set("dot.size", 4)
        .emit([{ position: [-20, -20, 0], color: "blue" }]);
      world.play(picture, { position: [0, -20, 0] });
      hidden.dispose();
      world.step(0.1).render(target, { camera: { projection: "flat", viewHeight: 64 } });
      const at = await pixelsOf(target);
      const pixels = [at(12, 12), at(52, 12), at(52, 52), at(12, 52), at(25, 52), at(38, 52)];
      const states = [red.done, hidden.done, world.counts.instances];
      world.step(1).step(0.1);
      const errors = [
        await failure(() => red.set("dot.rat", 1)),
        await failure(() => world.load({ mote: 1, emitters: [{ rate: -1 }] })),
      ];
      states.push(red.done, world.counts.instances);
      world.dispose();
      return { pixels, states: [...states, effect.disposed], errors };
    }, DOT);
    assertNear(got.pixels.flat(), [RED, GREEN, NONE, BLUE, RED, GREEN].flat(), 2);
    assert.deepEqual(got.states, [false, true, 4, true, 1, true]);
    assert.match(
      got.errors.join("\n"),
      /^TypeError: .*Did you mean 'dot.rate'.*\nformat: .*emitters\[0\].rate/,
    );
  });

  await t.test(
    "an instance has a clock and a place, and meets colliders and the pointer",
    async () => {
      const got = await page.evaluate(async (still) => {
        const world = await api.createWorld();
        const load = (more: object) =>
          world.load({ mote: 1, emitters: [{ ...still, life: 9, size: 0.1, ...more }] });
        const place = () => {
          const camera = { projection: "flat", viewHeight: 40 } as const;
          const { vertices } = world.vertices({ camera, width: 400, height: 400 });
          return [0, 1].map((axis) => (vertices[axis]! + vertices[18 + axis]!) / 2);
        };
        const rising = world.play(await load({ speed: 1, spread: 0, space: "local" }), {
          speed: 2,
        });
        const places = [(world.step(0.5), place())];
        places.push((rising.setSpeed(4), world.step(0.5), place()));
        places.push(
          (rising.setPaused(true).move({ position: [5, 0, 0], scale: 2 }),
          world.step(0.5),
          place()),
        );
        const { center, radius } = rising.bounds;
        const isBounded = Math.hypot(center[0] - 5, center[1] - 6) <= radius;

        const resting = world.clear().play(await load({}), { position: [0, 1, 0] });
        world
          .setColliders([{}])
          .step(0.1)
          .moveCollider(0, { center: [0, 2, 0], bounce: 0 })
          .step(0.1);
        places.push(place());
        const { alive } = resting.stop().counts;

        world
          .clear()
          .setColliders([])
          .play(await load({ fields: [{ type: "pointer", radius: 5 }] }));
        world.setPointer([-1, 0, 0]).step(0.1).step(0.1);
        return { places, isBounded, alive, isRepelled: place()[0]! > 0 };
      }, STILL);
      assertNear(got.places.flat(), [0, 1, 0, 3, 5, 6, 0, 2], 0.02);
      assert.deepEqual([got.isBounded, got.alive, got.isRepelled], [true, 1, true]);
    },
  );

  await t.test("a scene follows its tracks, and seeks", async () => {
    const got = await gpu.evaluate(async (gpu) => {
      const passes = [{ wgsl: ["fx/red.wgsl"] }];
      const scene = await gpu.scene({
        mote: 1,
        passes,
        tracks: {
          red: [
            [0, 0],
            [1, 1],
          ],
        },
      });
      const target = gpu.target({ width: 1, height: 1 });
      await scene.compile(target);
      const reds = [];
      for (const time of [0.8, 0.2]) {
        reds.push((await pixelsOf(scene.seek(time).render(target, 0) && target))(0, 0)[0]!);
      }
      reds.push((await pixelsOf(scene.reseed(1).render(target, 0) && target))(0, 0)[0]!);
      scene.dispose();
      return reds;
    });
    assertNear(got, [204, 51, 0], 1);
  });

  await t.test("scenes and post effects follow their settings, and a panel's", async () => {
    const got = await gpu.evaluate(async (gpu, dot) => {
      const target = gpu.target({ width: 16, height: 16 });
      const corner = async () => (await pixelsOf(target))(0, 0);
      const scene = await gpu.scene(
        { ...dot, camera: { projection: "flat" } },
        { settings: { background: "red" } },
      );
      scene.render(target, 0);
      const pixels = [await corner()];
      const enter = (panel: { element: HTMLElement }, name: string, value: string) => {
        const input = [
          ...panel.element.shadowRoot!.querySelectorAll<HTMLInputElement>("input"),
        ].findLast((each) => each.ariaLabel === name)!;
        Object.assign(input, { value }).dispatchEvent(new Event("change"));
      };
      const panel = api.showPanel(scene);
      enter(panel, "background", "blue");
      enter(panel, "dot.rate", "<b>");
      scene.render(target, 0.1);
      pixels.push(await corner());
      const message = panel.element.shadowRoot!.querySelector("output")!.value;
      const texts = [
        scene.get("background"),
        scene.params.find(({ name }) => name === "post_bloom")!.type,
      ];
      scene.dispose();

      const post = gpu.post({ linearInput: true });
      const shader =
        await gpu.shader(`struct U { gain: f32, color: vec3f } @group(0) @binding(0) var<uniform> u: U;
        @fragment fn paint() -> @location(0) vec4f { return vec4f(u.color * u.gain, 1); }`);
      const panels = [panel, api.showPanel(post), api.showPanel(shader)];
      enter(panels[1]!, "exposure", "0.25");
      enter(panels[2]!, "u.gain", "2");
      enter(panels[2]!, "u.color", "lime");
      post.render(target, (input) => shader.render(input));
      pixels.push(await corner());
      panels.forEach((each) => each.dispose());
      const unknown = await failure(() => gpu.scene("galaxi"));
      await gpu.finish();
      return { pixels, message, texts, unknown, left: document.querySelectorAll("div").length };
    }, DOT);
    const halfTheLight = 255 * (1.055 * 0.5 ** (1 / 2.4) - 0.055);
    assertNear(got.pixels.flat(), [...RED, ...BLUE, 0, halfTheLight, 0, 255], 1);
    assert.match(got.message, /<b>/);
    assert.deepEqual([got.texts, got.left], [["#0000ff", "float"], 0]);
    assert.match(got.unknown, /^TypeError: .*Did you mean 'galaxy'/);
  });
});

test("without WebGPU, the API says so, and a world gives vertices and events", async (t) => {
  const before = () => void Reflect.deleteProperty(Navigator.prototype, "gpu");
  const page = await visitApi(t, { files, before });
  const got = await page.evaluate(
    async ([still, picture]) => {
      const world = await api.createWorld();
      const falling = { ...still, life: 2, size: 2, gravity: [0, -10, 0] };
      const instance = world.play(await world.load({ mote: 1, emitters: [falling] }), {
        position: [3, 5, 0],
        reportCollisions: true,
      });
      world.setColliders([{ center: [0, 1.8, 0], kill: true }]);
      const view = {
        camera: { projection: "flat", viewHeight: 20 },
        width: 200,
        height: 200,
      } as const;
      const { vertices, indices, draws } = world.step(0.5).vertices(view);
      const middle = [0, 1].map((axis) => (vertices[axis]! + vertices[18 + axis]!) / 2);
      const quad = { middle, indices: [...indices], draws };
      const events = world
        .step(0.5)
        .events()
        .map((event) => ({ ...event, instance: event.instance === instance.id }));
      const look = { name: "picture", effect: picture, files: { "halves.png": "/fx/halves.png" } };
      const images = [];
      for (const source of ["/fx/picture.json", look]) {
        world.clear().play(await world.load(source), { position: [0, 5, 0] });
        images.push(world.step(0.1).vertices(view).draws[0]!.image);
      }
      const { data, width, height } = world.dotImage();
      const errors = [
        await failure(() => api.createRenderer()),
        await failure(() => world.render({} as never)),
      ];
      world.dispose();
      errors.push(await failure(() => world.step(1)));
      return {
        quad,
        events,
        images,
        dot: [data[3], data.includes(255), data.length / (width * height)],
        errors,
      };
    },
    [STILL, PICTURE] as const,
  );
  assertNear(got.quad.middle, [3, 5 - 5 * 0.5 ** 2], 1e-3);
  assert.deepEqual(got.quad.indices, [0, 1, 3, 3, 1, 2]);
  assert.deepEqual(got.quad.draws, [{ firstIndex: 0, indexCount: 6, image: undefined }]);
  assert.deepEqual(
    got.events.map(({ kind, instance, collider }) => [kind, instance, collider]),
    [["collision", true, 0]],
  );
  assertNear([...got.events[0]!.position, ...got.events[0]!.normal], [3, 1.8, 0, 0, 1, 0], 0.01);
  assert.match(got.images.join(), /^http.*\/fx\/halves.png,\/fx\/halves.png$/);
  assert.deepEqual(got.dot, [0, true, 4]);
  assert.match(
    got.errors.join("\n"),
    /^unsupported: .*\nstate: The world has no renderer.*\nhandle: The World was disposed/,
  );
});
