// mote-scene/gpu: mistakes, the loop, and a lost device.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUE, FLAT, SAMPLED, visitApi } from "./api.js";
import { assertColor, colorAt, screenshot } from "./picture.js";

test("the API names mistakes in JavaScript's terms, and goes on after each", async (t) => {
  const page = await visitApi(t);
  const [messages, pixel] = await page.evaluate(
    async ([wgsl, sampled]) => {
      const [gpu, other] = [await api.createRenderer(), await api.createRenderer()];
      const shader = await gpu.shader(wgsl, { color: "blue" });
      const reader = await gpu.shader(sampled);
      const target = gpu.target({ width: 1, height: 1 });
      const gone = gpu.mesh();
      gone[Symbol.dispose]();
      gone.dispose();
      const wrong = (value: unknown) => value as never;
      const calls = [
        () => api.createRenderer({ device: wrong({}) }),
        () => gpu.texture({ width: 1.5, height: 1 }),
        () => gpu.texture({ width: 1, height: 1, format: wrong("rgba9") }),
        () => gpu.target(wrong({ widht: 4 })),
        () => gpu.canvas(wrong(null)),
        () => gpu.mesh({ vertices: { position: [[0, 1], [2]] } }),
        () => gpu.buffer({ data: wrong([1, 2]) }),
        () => shader.set("colour", [0, 0, 0, 1]),
        () => shader.set("color", wrong(undefined)),
        () => shader.set("color", "reddish"),
        () => reader.set("image", 1),
        () => shader.render(wrong(5)),
        () => shader.render(other.target()),
        () => shader.render(target, { mesh: gone }),
        () => gone.setInstances(1),
        () =>
          gpu.render(
            target,
            wrong(async () => {}),
          ),
        () => gpu.render(target, () => gpu.compute(() => {})),
        () => gpu.shader({ name: "sky", wgsl: "\nfn f( {}" }),
        () => gpu.shader("@fragment fn f() -> @location(0) vec4f { return 1; }"),
        () => gpu.shader(["noise/simplex9", wgsl]),
        () => gpu.loadTexture("/none.png"),
        () => gpu.loadTexture(wrong({ width: 1, height: 1 })),
        () => (other.dispose(), other.mesh()),
      ];
      const messages = [];
      for (const call of calls) {
        messages.push(await failure(call));
      }
      gpu.render(target, (pass) => {
        void failure(() => pass.draw(reader));
        pass.draw(shader);
      });
      const pixel = (await pixelsOf(target))(0, 0);
      gpu.dispose();
      return [messages, pixel] as const;
    },
    [FLAT, SAMPLED] as const,
  );
  const expected = [
    /^TypeError: 'options.device' is .*; expected a GPUDevice/,
    /^TypeError: 'options.width' is 1.5; expected a whole number/,
    /^TypeError: 'options.format' is "rgba9"; expected one of .*rgba8unorm/,
    /^TypeError: 'options' has the key 'widht'/,
    /^TypeError: 'canvas' is null/,
    /^TypeError: 'vertices.position' .*of one length/,
    /^TypeError: 'options.data' is an array of 2; expected a typed array/,
    /^TypeError: .*'colour'.*Did you mean 'color'/,
    /^TypeError: 'color' is undefined; expected numbers/,
    /^TypeError: 'color' is "reddish"; expected a CSS colour/,
    /^TypeError: 'image' is texture_2d<f32>.* Use shader.set\(\)/,
    /^TypeError: 'target' is 5/,
    /^TypeError: 'target' .*the same renderer/,
    /^handle: The Mesh given as 'options.mesh' was disposed/,
    /^handle: The Mesh was disposed/,
    /^TypeError: 'record' gave a promise/,
    /^state: .*pass/,
    /^shader: sky:2:\d+: /,
    /^shader: wgsl:1:\d+: /,
    /simplex9.*Did you mean 'noise\/simplex\d'/,
    /^io: Cannot load the picture '.*none.png'/,
    /^TypeError: 'source' .*expected an image, a canvas or a video/,
    /^handle: The Renderer was disposed/,
  ];
  expected.forEach((pattern, index) => assert.match(messages[index]!, pattern));
  assert.doesNotMatch(messages.join(), /mote_|MOTE_|NULL/);
  assert.deepEqual(pixel, BLUE);
});

test("the API's loop fills several canvases, and stops for an error or a lost device", async (t) => {
  const body =
    '<canvas style="width: 100px; height: 50px; float: left"></canvas><canvas width="60" height="50"></canvas>';
  const page = await visitApi(t, { body, context: { deviceScaleFactor: 2 } });
  const run = await page.evaluateHandle(async (wgsl) => {
    const errors: string[] = [];
    const gpu = await api.createRenderer({ onError: ({ message }) => errors.push(message) });
    const screens = [...document.querySelectorAll("canvas")].map((canvas) => gpu.canvas(canvas));
    const shader = await gpu.shader(wgsl);
    const run = { gpu, screens, shader, errors, frames: 0, mistake: false };
    const loop = gpu.loop(({ index }) => {
      run.frames = index;
      shader.set("color", run.mistake ? [] : "red").render(screens[0]!);
      shader.set("color", "lime").render(screens[1]!);
    });
    await probe.until(() => run.frames > 3);
    return Object.assign(run, { loop });
  }, FLAT);
  const picture = await screenshot(page);
  assertColor(colorAt(picture, 190, 90), [255, 0, 0]);
  assertColor(colorAt(picture, 310, 90), [0, 255, 0]);
  assertColor(colorAt(picture, 330, 90), [0, 0, 0]);

  await page.mouse.move(130, 20);
  const got = await run.evaluate(async (run) => {
    document.querySelector("canvas")!.style.height = "30px";
    await probe.until(() => run.screens[0]!.height === 60);
    const sizes = run.screens.map(({ width, pixelRatio }) => [width, pixelRatio]);
    run.mistake = true;
    await probe.until(() => run.loop.paused);
    const stoppedAt = run.frames;
    run.mistake = run.loop.paused = false;
    await probe.until(() => run.frames > stoppedAt + 1);
    run.loop.paused = true;
    await probe.loseDevice();
    await probe.until(() => run.gpu.disposed);
    run.loop.paused = false;
    await probe.frames(3);
    run.shader.dispose();
    const again = await api.createRenderer();
    const read = [
      ...new Uint8Array(await again.buffer({ data: new Uint8Array([1, 2, 3, 4]) }).read()),
    ];
    again.dispose();
    await probe.until(() => probe.held.size === 0);
    return {
      sizes,
      pointer: run.screens[1]!.pointer,
      errors: run.errors,
      isPaused: run.loop.paused,
      later: await failure(() => run.shader.get("color")),
      read,
    };
  });
  assert.deepEqual(got.sizes, [
    [200, 2],
    [120, 2],
  ]);
  assert.deepEqual(got.pointer, { x: 30, y: 20, inside: true, down: false });
  assert.match(got.errors.join("\n"), /^.*'color'.*\nThe GPU device was lost.*$/);
  assert.match(got.later, /^lost: The GPU device was lost/);
  assert.deepEqual([got.isPaused, got.read], [true, [1, 2, 3, 4]]);
});
